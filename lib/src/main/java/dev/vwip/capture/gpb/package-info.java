/** Shows payloads of the dialect GPB, which is Protocol Buffers: by field number, or by name from a descriptor set. */
package dev.vwip.capture.gpb;
