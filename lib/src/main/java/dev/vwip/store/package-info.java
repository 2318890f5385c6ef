/** A bubble's data folder: its id, persistent objects, user records and bans, in SQLite. Start with {@link dev.vwip.store.Store}, whose method {@code storage} is internal. */
package dev.vwip.store;
