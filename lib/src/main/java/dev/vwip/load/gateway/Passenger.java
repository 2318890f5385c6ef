package dev.vwip.load.gateway;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.transport.Node;

/** A participant that a {@link GatewayBridge} carries. It is called on the bridge's event loop. */
public interface Passenger extends Node {
    /** The fields of the gateway's {@code join} that describe its avatar. */
    ObjectNode avatarFields();

    void sentToGateway(int bytes);

    /** {@code waitedNanos} is how long the message lay before the generator got to it. */
    void receivedFromGateway(int bytes, boolean movements, long waitedNanos);

    /** The gateway has refused a join, or the connection ended before it answered. */
    void turnedAway(Exception reason);
}
