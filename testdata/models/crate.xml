<?xml version="1.0" encoding="UTF-8"?>
<!-- A crate, one metre on each side, that stands on the origin. -->
<blat xmlns="urn:vwip:blat:1">
  <material name="planks" colour="0.55 0.32 0.13 1"/>
  <material name="battens" colour="0.25 0.13 0.05 1"/>
  <node name="crate" translation="0 0.5 0">
    <draw mesh="body"/>
  </node>
  <node name="top-1" parent="crate" translation="0 0.45 0.45" scale="0.8 1 1"><draw mesh="batten"/></node>
  <node name="top-2" parent="crate" translation="0 0.45 -0.45" scale="0.8 1 1"><draw mesh="batten"/></node>
  <node name="top-3" parent="crate" translation="0.45 0.45 0" rotation="0 1 0 1" scale="0.8 1 1"><draw mesh="batten"/></node>
  <node name="top-4" parent="crate" translation="-0.45 0.45 0" rotation="0 1 0 1" scale="0.8 1 1"><draw mesh="batten"/></node>
  <node name="bottom-1" parent="crate" translation="0 -0.45 0.45" scale="0.8 1 1"><draw mesh="batten"/></node>
  <node name="bottom-2" parent="crate" translation="0 -0.45 -0.45" scale="0.8 1 1"><draw mesh="batten"/></node>
  <node name="bottom-3" parent="crate" translation="0.45 -0.45 0" rotation="0 1 0 1" scale="0.8 1 1"><draw mesh="batten"/></node>
  <node name="bottom-4" parent="crate" translation="-0.45 -0.45 0" rotation="0 1 0 1" scale="0.8 1 1"><draw mesh="batten"/></node>
  <node name="post-1" parent="crate" translation="0.45 0 0.45" rotation="0 0 1 1"><draw mesh="batten"/></node>
  <node name="post-2" parent="crate" translation="0.45 0 -0.45" rotation="0 0 1 1"><draw mesh="batten"/></node>
  <node name="post-3" parent="crate" translation="-0.45 0 0.45" rotation="0 0 1 1"><draw mesh="batten"/></node>
  <node name="post-4" parent="crate" translation="-0.45 0 -0.45" rotation="0 0 1 1"><draw mesh="batten"/></node>
  <mesh name="body" material="planks" vertices="8" triangles="12">
    <positions>
      -0.46 -0.46 -0.46
      0.46 -0.46 -0.46
      -0.46 0.46 -0.46
      0.46 0.46 -0.46
      -0.46 -0.46 0.46
      0.46 -0.46 0.46
      -0.46 0.46 0.46
      0.46 0.46 0.46
    </positions>
    <triangles>
      0 2 3
      0 3 1
      4 5 7
      4 7 6
      0 1 5
      0 5 4
      2 6 7
      2 7 3
      0 4 6
      0 6 2
      1 3 7
      1 7 5
    </triangles>
  </mesh>
  <mesh name="batten" material="battens" vertices="8" triangles="12">
    <positions>
      -0.5 -0.05 -0.05
      0.5 -0.05 -0.05
      -0.5 0.05 -0.05
      0.5 0.05 -0.05
      -0.5 -0.05 0.05
      0.5 -0.05 0.05
      -0.5 0.05 0.05
      0.5 0.05 0.05
    </positions>
    <triangles>
      0 2 3
      0 3 1
      4 5 7
      4 7 6
      0 1 5
      0 5 4
      2 6 7
      2 7 3
      0 4 6
      0 6 2
      1 3 7
      1 7 5
    </triangles>
  </mesh>
</blat>
