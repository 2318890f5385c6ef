# /etc/vwip/bubble.yaml, for vwip-bubble.service. The keys are the options of vwip bubble serve.
version: 1
listen: 127.0.0.1:1253
http: 127.0.0.1:8080
data: /var/lib/vwip/world
users: users.txt
protect-world: true

# To be reached from other machines, with encryption:
# listen-secure: 0.0.0.0:1254
# certificate: chain.pem
# key: key.pem
