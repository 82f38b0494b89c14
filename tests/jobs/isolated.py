"""``isolated.py [--up] COMMAND...``: become COMMAND, but only in a network namespace that has nothing but loopback."""

import fcntl
import os
import socket
import struct
import sys

SIOCSIFFLAGS, IFF_UP = 0x8914, 1

interfaces = [name for _, name in socket.if_nameindex()]
if interfaces != ["lo"]:
    sys.exit(f"Refusing to run with the network interfaces {interfaces}.")
command = sys.argv[1:]
if command[0] == "--up":
    with socket.socket() as handle:
        fcntl.ioctl(handle, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
    command = command[1:]
os.execvp(command[0], command)
