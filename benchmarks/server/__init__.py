"""The server under load, under `kill -9` and under bad messages. All traffic is on loopback."""
