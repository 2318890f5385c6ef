package dev.vwip.bubble;

import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import dev.vwip.transport.Counter;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.transport.session.SessionListener;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Vec3;
import dev.vwip.world.replica.SharedTables;
import org.jspecify.annotations.Nullable;

/** The far end of a session that has been let in: a participant or a linked bubble. */
abstract sealed class Peer implements SessionListener permits Member, Link {
    final Parts bubble;
    final Session session;
    final SharedTables tables;
    final boolean extended;

    Peer(Parts bubble, Session session, boolean extended) {
        this.bubble = bubble;
        this.session = session;
        this.tables =
                new SharedTables(table -> session.send(Encoded.of(table), Session.GENERAL_LANE, Order.FIRST, null));
        this.extended = extended;
        if (extended) {
            session.pipeline();
        }
    }

    /** Carries out a message that is particular to this kind of peer. */
    abstract void handle(Request request);

    /** A location in this bubble, in the coordinates that the peer is sent. */
    abstract Vec3 outward(Vec3 location);

    final ObjectState outward(ObjectState object) {
        return object.withPose(outward(object.location()), object.orientation());
    }

    /** Sends an object's decoder table first, if the peer can take it and does not have it. */
    final void supply(@Nullable Table table) {
        if (extended) {
            tables.supply(table);
            closeIfOverfull();
        }
    }

    final void closeIfOverfull() {
        if (tables.isOverfull()) {
            bubble.later(() -> {
                bubble.counters.add(Counter.LIMIT_SCHEMAS, session.isOpen() ? 1 : 0);
                session.close();
            });
        }
    }

    @Override
    public final void onMessage(Message message, int messageId, int packet) {
        if (message.type().extension() && !extended) {
            bubble.counters.add(Counter.UNKNOWN_TYPE);
        } else if (!bubble.stopping) {
            carryOut(new Request(this, message, messageId, packet));
        }
    }

    final void carryOut(Request request) {
        try {
            route(request);
        } catch (Refused refused) {
            bubble.refuse(request, refused);
        } catch (BadInputException e) {
            bubble.refuse(request, Refused.invalid(String.valueOf(e.getMessage())));
        }
    }

    private void route(Request request) {
        Message message = request.message();
        switch (message.type()) {
            case EXAMINE_REQUEST -> bubble.commands.examine(request, (Mxp.ExamineRequest) message);
            case INTERACT_REQUEST -> bubble.interactions.ask(request, ((Mxp.InteractRequest) message).interaction());
            case INTERACT_RESPONSE -> bubble.interactions.answer(this, (Mxp.InteractResponse) message);
            case LIST_BUBBLES_REQUEST ->
                session.send(
                        bubble.links.list(this, ((Mxp.ListBubblesRequest) message).listType()), Session.GENERAL_LANE);
            case CHALLENGE_RESPONSE, REFUSAL -> {}
            default -> handle(request);
        }
    }
}
