# A bubble's configuration, version 1.
version: 1
name: Café 1
listen: "[::1]:1253"
range: 500
users: users.txt
protect-world: true
no-loopback-links: false
http: 127.0.0.1:8080
log-format: json
max-connections: 200
grace: 30s
link:
  - mxp://127.0.0.1:1300@800,0,0
  - mxp://127.0.0.1:1310@-800,0,0
own-component: health
var: [greeting=hello there]
