package dev.vwip.rules;

import dev.vwip.users.Role;
import java.util.UUID;

/**
 * The participant that a request comes from.
 *
 * @param id the owner id of its objects
 * @param name what it joined as. For an interaction that a neighbouring bubble has passed on, that is the neighbour's
 *     word, and it is empty unless the avatar is in view
 * @param avatarId the id that it has chosen for its avatar. Until that is injected, someone else's object may have it
 */
public record Requester(UUID id, String name, UUID avatarId, Role role) {}
