/** What a session learns of the path to its peer, and how much it may therefore send. Nothing here knows of messages. */
package dev.vwip.transport.path;
