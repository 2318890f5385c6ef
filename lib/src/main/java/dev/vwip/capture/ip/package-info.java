/** Link-layer packets to UDP datagrams, with IP fragments joined. Also the headers that a written datagram gets. */
package dev.vwip.capture.ip;
