package dev.vwip.capture.decode;

import dev.vwip.capture.Endpoint;
import dev.vwip.capture.MessageFilter;
import dev.vwip.capture.MessageFilter.Moment;
import dev.vwip.capture.ip.Endpoints;
import dev.vwip.capture.ip.UdpDatagram;
import dev.vwip.wire.Ids;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.Bytes;
import dev.vwip.wire.codec.PacketReader;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Applies a {@link MessageFilter} to one capture. */
public final class MessageSelector {
    private final MessageFilter filter;
    private final NameResolver names;
    private final boolean keepsAll;
    private final Set<UUID> objectIds = new HashSet<>();
    /** Wanted endpoints, and wanted addresses with port 0. */
    private final Set<Endpoint> endpoints = new HashSet<>();

    public MessageSelector(MessageFilter filter, NameResolver names) {
        this.filter = filter;
        this.names = names;
        this.keepsAll = filter.types().isEmpty()
                && filter.peers().isEmpty()
                && filter.objects().isEmpty()
                && filter.since().isEmpty()
                && filter.until().isEmpty();
        for (String object : filter.objects()) {
            Ids.parse(object).ifPresent(objectIds::add);
        }
        for (String peer : filter.peers()) {
            for (String spelling : new String[] {peer, peer + ":0", "[" + peer + "]:0"}) {
                endpoints.add(Endpoints.parse(spelling));
            }
        }
    }

    public boolean keeps(MessageView message) {
        return keepsAll
                || (keeps(message.wireType())
                        && keepsPlace(message.packet())
                        && (filter.objects().isEmpty() || new Mentions(message).wanted()));
    }

    /** A datagram is kept for a message that it completed, or for the type of any of its frames. */
    public boolean keeps(PacketView packet, boolean forItsMessage) {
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

    public boolean keepsMalformed(UdpDatagram datagram, long elapsedNanos) {
        return keeps((MessageType) null)
                && filter.objects().isEmpty()
                && inTime(datagram, elapsedNanos)
                && (filter.peers().isEmpty() || isPeer(datagram.from(), "") || isPeer(datagram.to(), ""));
    }

    private boolean keeps(@Nullable MessageType type) {
        return filter.types().isEmpty()
                || (type != null
                        && (filter.types().contains(type) || filter.types().contains(type.unpacked())));
    }

    private boolean keepsPlace(PacketView packet) {
        Flow flow = packet.flow();
        return inTime(packet.datagram(), packet.elapsedNanos())
                && (filter.peers().isEmpty()
                        || isPeer(flow.route.from(), flow.name)
                        || isPeer(flow.route.to(), flow.receiverName())
                        || isPeer(flow.origin.from(), flow.name)
                        || isPeer(flow.origin.to(), flow.receiverName()));
    }

    private boolean isPeer(Endpoint endpoint, String name) {
        return filter.peers().contains(name)
                || filter.peers().contains(Integer.toString(endpoint.port()))
                || endpoints.contains(endpoint)
                || endpoints.contains(Endpoints.withPort(endpoint, 0));
    }

    private boolean inTime(UdpDatagram datagram, long elapsedNanos) {
        return (filter.since().isEmpty() || hasCome(filter.since().get(), datagram, elapsedNanos))
                && (filter.until().isEmpty() || !hasCome(filter.until().get(), datagram, elapsedNanos));
    }

    public static boolean hasCome(Moment moment, UdpDatagram datagram, long elapsedNanos) {
        return moment instanceof Moment.Elapsed elapsed
                ? Duration.ofNanos(elapsedNanos).compareTo(elapsed.time()) >= 0
                : !Instant.EPOCH.plusNanos(datagram.epochNanos()).isBefore(((Moment.At) moment).time());
    }

    /** Looks for a wanted object among those that a message names. */
    private final class Mentions extends FieldVisitor {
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
        protected void open(BodyField field, byte[] bytes, int start) {
            found |= field.key.equals("object") && isWanted(uuid(bytes, start));
        }

        @Override
        protected void value(BodyField field, byte[] bytes, int start, int end) {
            if (field.key.endsWith("object_id")) {
                found |= isWanted(uuid(bytes, start));
            } else if (field.key.equals("object_index")) {
                int index = Bytes.i32(bytes, start);
                found |= filter.objects().contains(Integer.toUnsignedString(index))
                        || isWanted(names.entity(message.packet().flow(), index));
            }
        }

        private boolean isWanted(UUID id) {
            return objectIds.contains(id) || isWanted(names.entity(id));
        }

        /** An object that was chosen by its name stays chosen when it is renamed. */
        private boolean isWanted(NameResolver.@Nullable Entity entity) {
            if (entity == null) {
                return false;
            }
            if (filter.objects().contains(entity.name()) && objectIds.size() < NameResolver.MAX_OBJECTS) {
                objectIds.add(entity.id());
            }
            return objectIds.contains(entity.id())
                    || filter.objects().contains(Integer.toUnsignedString(entity.index()));
        }
    }
}
