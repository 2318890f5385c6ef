package dev.vwip.participant;

import dev.vwip.io.BadInputException;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.MxpUrl;
import dev.vwip.world.Snapshot;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Follows a participant's objects from bubble to bubble, and ejects the copies that it could not follow. */
final class Handovers {
    private static final int MAX_STRAYS = 1024;

    /** A copy of an object in a bubble that we could not reach, so that we injected the object again elsewhere. */
    private record Stray(UUID objectId, UUID bubbleId) {}

    /** An object whose new bubble is known by id alone. Its state tells one crossing from a later one of the same border. */
    private record Transit(Connection from, UUID targetId, Snapshot state) {}

    private final Parts self;
    private final Set<Stray> strays = new LinkedHashSet<>(2);
    private final Map<UUID, Transit> transits = new HashMap<>(2);

    Handovers(Parts self) {
        this.self = self;
    }

    void follow(Connection from, Extension.EntityHandoverEvent event) {
        Snapshot state = from.replica.read(event.object(), event.extras());
        BubbleInfo target = event.target().withCenter(event.target().center().plus(from.site.origin));
        boolean gift = target.id().equals(from.site.info.id());
        if (isOurs(from, state, target.id())) {
            transits.remove(state.id());
            rehome(state, gift ? from.site : siteOf(target, target.port(), from.site));
        }
        if (!gift) {
            self.notices.event(new Event.HandedOver(state, from.site.info.id(), target));
        }
    }

    /** 0.5's event has only the target's id, so its address and centre are asked for. */
    void follow(Connection from, Mxp.HandoverEvent event) {
        Snapshot state = from.replica.read(event.object(), Extras.NONE);
        if (!isOurs(from, state, event.targetBubbleId())) {
            return;
        }
        Transit transit = new Transit(from, event.targetBubbleId(), state);
        transits.put(state.id(), transit);
        Optional.ofNullable(self.own.get(state.id())).ifPresent(OwnObject::suspend);
        from.listLinked(linked -> {
            if (transits.remove(state.id(), transit)) {
                linked.stream()
                        .filter(info -> info.id().equals(transit.targetId()) && isUsable(info, joinPort(from, info)))
                        .findFirst()
                        .ifPresentOrElse(
                                target -> arrive(from, state, target),
                                () -> fallBack(state.id(), transit.targetId(), from.site));
            }
        });
    }

    /** The reference lists a neighbour's link port, and takes participants on the one below. */
    private static int joinPort(Connection from, BubbleInfo target) {
        return from.atOurs() ? target.port() : target.port() - 1;
    }

    private void arrive(Connection from, Snapshot state, BubbleInfo target) {
        rehome(state, siteOf(target, joinPort(from, target), from.site));
        self.notices.event(new Event.HandedOver(state, from.site.info.id(), target));
    }

    /** Whether a handover is of an object that we own, from where we know it to be. Any other copy is a stray. */
    private boolean isOurs(Connection from, Snapshot state, UUID targetId) {
        OwnObject own = self.own.get(state.id());
        Transit transit = transits.get(state.id());
        boolean owned = own != null || state.ownerId().equals(from.participantId());
        boolean stray = strays.remove(new Stray(state.id(), from.site.info.id()));
        boolean real = own == null
                ? !stray
                : transit == null
                        ? own.home().equals(from.site)
                        : transit.targetId().equals(from.site.info.id());
        if (owned && !real) {
            addStray(state.id(), targetId);
        }
        return owned && real;
    }

    private void rehome(Snapshot state, Site site) {
        OwnObject own = self.own.get(state.id());
        (own == null ? OwnObject.adopt(self, state, site) : own).handedOver(state, site);
    }

    /** Takes an object back to the bubble that sent it where we cannot follow. */
    void fallBack(UUID objectId, UUID targetId, Site source) {
        OwnObject own = self.own.get(objectId);
        if (own != null) {
            own.moveTo(siteAt(source));
        }
        addStray(objectId, targetId);
    }

    /** An object is not at its home. A handover that we never heard of may have left it in another of our bubbles. */
    void ejectElsewhere(UUID objectId, Site home) {
        for (Site site : self.sites) {
            Connection connection = site.joined();
            if (connection != null && !site.equals(home)) {
                connection.request(new Mxp.EjectRequest(objectId), objectId, null, outcome -> {});
            }
        }
    }

    private void addStray(UUID objectId, UUID bubbleId) {
        strays.add(new Stray(objectId, bubbleId));
        if (strays.size() > MAX_STRAYS) {
            strays.remove(strays.iterator().next());
        }
        self.sites.stream().map(Site::joined).filter(Objects::nonNull).forEach(this::ejectStrays);
    }

    void ejectStrays(Connection connection) {
        for (Stray stray : List.copyOf(strays)) {
            if (!stray.bubbleId().equals(connection.site.info.id())) {
                continue;
            }
            OwnObject own = self.own.get(stray.objectId());
            if (own != null && own.home().equals(connection.site)) {
                strays.remove(stray);
            } else {
                connection.request(new Mxp.EjectRequest(stray.objectId()), stray.objectId(), null, outcome -> {
                    if (outcome.response() != null) {
                        strays.remove(stray);
                    }
                });
            }
        }
    }

    private static boolean isUsable(BubbleInfo target, int port) {
        return port >= 1 && port <= 0xffff && target.center().isFinite();
    }

    /** A bubble that an object was handed to. Its address must be a literal: a name would take a lookup. */
    private Site siteOf(BubbleInfo target, int port, Site from) {
        for (Site site : self.sites) {
            if (site.info.id().equals(target.id())) {
                return site;
            }
        }
        if (!isUsable(target, port)) {
            throw new BadInputException("the neighbour has no usable port or centre");
        }
        InetSocketAddress address = new InetSocketAddress(hostOf(target, from.address.getAddress()), port);
        return siteAt(new Site(self, address, MxpUrl.of(address, target.id()), target.center(), from));
    }

    /** The site at another's address, which is that one if there is none. */
    private Site siteAt(Site wanted) {
        for (Site site : self.sites) {
            if (site.address.equals(wanted.address)) {
                return site;
            }
        }
        self.sites.add(wanted);
        return wanted;
    }

    /** A bubble's loopback is its own host, wherever we are. */
    private static InetAddress hostOf(BubbleInfo target, InetAddress bubbleHost) {
        if (!target.address()
                .matches("((25[0-5]|2[0-4]\\d|1?\\d?\\d)(\\.(?!$)|$)){4}|[\\p{XDigit}]*:[\\p{XDigit}:.]*")) {
            return bubbleHost;
        }
        try {
            InetAddress host = InetAddress.getByName(target.address());
            return host.isAnyLocalAddress() || (host.isLoopbackAddress() && !bubbleHost.isLoopbackAddress())
                    ? bubbleHost
                    : host;
        } catch (UnknownHostException e) {
            return bubbleHost;
        }
    }
}
