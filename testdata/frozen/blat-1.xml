<?xml version="1.0" encoding="UTF-8"?>
<!-- Every element and attribute of BLAT 1. Every later vwip must read this file, and its blob, to the same model. -->
<blat xmlns="urn:vwip:blat:1" xmlns:x="urn:example:notes">
  <x:credits author="vwip"><x:line>Another namespace is passed over.</x:line></x:credits>
  <material name="glass" colour="0.2 0.4 0.8 0.5" double-sided="true" texture="maps/stained%20glass.png"/>
  <node name="tip" parent="base" translation="0 1 0"/>
  <node name="base" translation="0 0 2" x:locked="yes"/>
  <node name="stand" translation="-3 0 0" rotation="0 0 1 1" scale="2 1 1">
    <draw mesh="pane"/>
  </node>
  <skin name="stalk">
    <joint node="base"/>
    <joint node="tip" inverse-bind="1 0 0 0  0 1 0 -1  0 0 1 0"/>
  </skin>
  <mesh name="pane" material="glass" vertices="3" triangles="1">
    <positions>0 0 0  1 0 0  0 1 0</positions>
    <normals>0 0 1  0 0 1  0 0 2</normals>
    <texcoords>0 0  1 0  0 2.5e-1</texcoords>
    <colours>1 0 0 1  0 1 0 1  0 0 1 .5</colours>
    <triangles>0 1 2</triangles>
  </mesh>
  <mesh name="leaf" vertices="3" triangles="1" skin="stalk" influences="2">
    <triangles>0 1 2</triangles>
    <positions>0 0 0  1 1 0  0 2 0</positions>
    <joints>0 0  0 1  1 1</joints>
    <weights>1 0  1 1  0.5 0.5</weights>
  </mesh>
  <animation name="bend">
    <channel node="tip" property="rotation" keys="2">
      <times>0 2</times>
      <values>0 0 0 1  0 0 1 0</values>
    </channel>
    <channel node="base" property="translation" interpolation="step" keys="2">
      <times>0.5 1.5</times>
      <values>0 0 2  0 0 5</values>
    </channel>
    <channel node="stand" property="scale" interpolation="linear" keys="2">
      <times>0 2</times>
      <values>2 1 1  4 1 1</values>
    </channel>
  </animation>
</blat>
