package dev.vwip.participant.connection;

import java.util.UUID;

/** Who a client says that it is, at every bubble. A plain one does not announce the extension. */
public record ClientIdentity(String identifier, String secret, UUID avatarId, boolean plain) {}
