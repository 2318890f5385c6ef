package dev.vwip.net;

/** How datagrams reach the kernel. Each falls back to the next where the system lacks it. */
public enum Transport {
    /** Linux's epoll, with batched calls and UDP segmentation offload. */
    OFFLOAD,
    /** Linux's epoll, with batched calls. */
    EPOLL,
    /** The JDK's portable sockets. */
    NIO
}
