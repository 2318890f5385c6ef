package dev.vwip.capture;

import dev.vwip.capture.MessageFilter.Moment;
import dev.vwip.wire.Bytes;
import dev.vwip.wire.Ids;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.PacketReader;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Applies a {@link MessageFilter} to one capture. */
final class Selection {
    private final MessageFilter filter;
    private final Directory directory;
    private final boolean keepsAll;
    private final Set<UUID> objectIds = new HashSet<>();
    /** Wanted endpoints, and wanted addresses with port 0. */
    private final Set<Endpoint> endpoints = new HashSet<>();

    Selection(MessageFilter filter, Directory directory) {
        this.filter = filter;
        this.directory = directory;
        this.keepsAll = filter.keepsAll();
        for (String object : filter.objects()) {
            Ids.parse(object).ifPresent(objectIds::add);
        }
        for (String peer : filter.peers()) {
            for (String spelling : new String[] {peer, peer + ":0", "[" + peer + "]:0"}) {
                endpoints.add(Endpoint.parse(spelling));
            }
        }
    }

    boolean keeps(MessageView message) {
        return keepsAll
                || (keeps(message.type())
                        && keepsPlace(message.packet())
                        && (filter.objects().isEmpty() || new Mentions(message).wanted()));
    }

    /** A datagram is kept for a message that it completed, or for the type of any of its frames. */
    boolean keeps(PacketView packet, boolean forItsMessage) {
        if (keepsAll || forItsMessage) {
            return true;
        }
        boolean wanted = false;
        for (PacketReader frames = packet.frames(); frames.nextFrame(); ) {
            wanted |= keeps(frames.type());
        }
        packet.frames().rewind();
        return wanted && filter.objects().isEmpty() && keepsPlace(packet);
    }

    boolean keepsMalformed(Datagram datagram, long elapsedNanos) {
        return keeps((MessageType) null)
                && filter.objects().isEmpty()
                && inTime(datagram, elapsedNanos)
                && (filter.peers().isEmpty() || isPeer(datagram.from(), "") || isPeer(datagram.to(), ""));
    }

    private boolean keeps(@Nullable MessageType type) {
        return filter.types().isEmpty() || (type != null && filter.types().contains(type));
    }

    private boolean keepsPlace(PacketView packet) {
        Flow flow = packet.flow();
        return inTime(packet.datagram(), packet.elapsedNanos())
                && (filter.peers().isEmpty()
                        || isPeer(flow.route.from(), flow.name)
                        || isPeer(flow.route.to(), flow.receiverName()));
    }

    private boolean isPeer(Endpoint endpoint, String name) {
        return filter.peers().contains(name)
                || filter.peers().contains(Integer.toString(endpoint.port()))
                || endpoints.contains(endpoint)
                || endpoints.contains(endpoint.withPort(0));
    }

    private boolean inTime(Datagram datagram, long elapsedNanos) {
        return (filter.since().isEmpty() || hasCome(filter.since().get(), datagram, elapsedNanos))
                && (filter.until().isEmpty() || !hasCome(filter.until().get(), datagram, elapsedNanos));
    }

    private static boolean hasCome(Moment moment, Datagram datagram, long elapsedNanos) {
        return moment instanceof Moment.Elapsed elapsed
                ? Duration.ofNanos(elapsedNanos).compareTo(elapsed.time()) >= 0
                : !Instant.EPOCH.plusNanos(datagram.epochNanos()).isBefore(((Moment.At) moment).time());
    }

    /** Looks for a wanted object among those that a message names. */
    private final class Mentions extends FieldWalk {
        private final MessageView message;
        private boolean found;

        Mentions(MessageView message) {
            this.message = message;
        }

        boolean wanted() {
            walk(message);
            return found;
        }

        @Override
        void open(Slot slot, byte[] bytes, int start) {
            found |= slot.key.equals("object") && isWanted(uuid(bytes, start));
        }

        @Override
        void value(Slot slot, byte[] bytes, int start, int end) {
            if (slot.key.endsWith("object_id")) {
                found |= isWanted(uuid(bytes, start));
            } else if (slot.key.equals("object_index")) {
                int index = Bytes.i32(bytes, start);
                found |= filter.objects().contains(Integer.toUnsignedString(index))
                        || isWanted(directory.entity(message.packet().flow(), index));
            }
        }

        private boolean isWanted(UUID id) {
            return objectIds.contains(id) || isWanted(directory.entity(id));
        }

        /** An object that was chosen by its name stays chosen when it is renamed. */
        private boolean isWanted(Directory.@Nullable Entity entity) {
            if (entity == null) {
                return false;
            }
            if (filter.objects().contains(entity.name()) && objectIds.size() < Directory.MAX_OBJECTS) {
                objectIds.add(entity.id());
            }
            return objectIds.contains(entity.id())
                    || filter.objects().contains(Integer.toUnsignedString(entity.index()));
        }
    }
}
