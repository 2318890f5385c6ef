package dev.vwip.udp;

/**
 * What sockets may use of Linux. With neither, they are the JDK's.
 *
 * @param epoll epoll, with many datagrams to a system call
 * @param offload UDP segmentation offload: the kernel cuts one buffer into a peer's datagrams
 */
public record SocketFeatures(boolean epoll, boolean offload) {}
