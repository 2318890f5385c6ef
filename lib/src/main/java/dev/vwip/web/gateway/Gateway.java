package dev.vwip.web.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.bubble.Bubble;
import dev.vwip.http.WebSocketPeer;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.table.Table;
import dev.vwip.udp.NodeDriver;
import dev.vwip.udp.memory.MemoryClient;
import dev.vwip.udp.memory.MemoryServer;
import dev.vwip.wire.MxpUrl;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** What the users of one bubble's gateway share. They are on the HTTP server's event loops, and not on the bubble's. */
public final class Gateway {
    private static final int ROSTER_MILLIS = 100;

    /** What only the users of one event loop share, since it is used for every movement. */
    private record LoopShare(ObjectNumbers numbers, TextCache texts) {}

    private final Bubble bubble;
    private final MemoryServer server;
    private final MemoryClient.Dialler dialler;
    private final SchemaCatalog schemas;
    private final boolean login;
    private final Map<Executor, LoopShare> loops = new ConcurrentHashMap<>();
    private final Downlink.Budget budget = new Downlink.Budget();
    private CompletableFuture<Void> rosterDue = CompletableFuture.completedFuture(null);
    private CompletableFuture<JsonNode> roster = new CompletableFuture<>();

    /**
     * @param server wraps the bubble
     * @param dialler gives the sockets by which users follow their objects to neighbours
     * @param schemas by the names that users know them by
     * @param login whether users are to be asked for a password
     */
    public Gateway(
            Bubble bubble,
            MemoryServer server,
            MemoryClient.Dialler dialler,
            Map<String, Table> schemas,
            boolean login) {
        this.bubble = bubble;
        this.server = server;
        this.dialler = dialler;
        this.schemas = new SchemaCatalog(schemas, bubble::table);
        this.login = login;
    }

    public WebSocketPeer.Listener accept(WebSocketPeer socket) {
        LoopShare shared =
                loops.computeIfAbsent(socket.loop(), loop -> new LoopShare(new ObjectNumbers(), new TextCache()));
        return new GatewayUser(
                socket,
                shared.numbers(),
                shared.texts(),
                budget,
                schemas,
                this::roster,
                (options, location) -> join(socket, options, location));
    }

    /** What a client may want to know before it joins. Any thread may ask. */
    public ObjectNode info() {
        ObjectNode info = JsonNodeFactory.instance.objectNode().put("login", login);
        info.set("bubble", WorldJson.bubble(bubble.status().bubble()));
        schemas.list(info.putArray("schemas"));
        return info;
    }

    /** The participant runs on the socket's event loop, and the bubble sees it at the socket's address. */
    private Participant join(WebSocketPeer socket, JoinOptions options, String location) {
        InetSocketAddress home = server.address(socket.isEncrypted());
        MxpUrl url = new MxpUrl(
                home.getHostString(), home.getPort(), bubble.id().toString(), location, socket.isEncrypted());
        Participant participant = new Participant(home, url, options);
        MemoryClient client = new MemoryClient(participant, server, socket.address(), socket.isEncrypted(), dialler);
        NodeDriver driver = NodeDriver.withoutSocket(socket.loop(), socket.address(), client);
        var unused = participant.closed().thenRun(driver::close).thenRun(client::close);
        return participant;
    }

    /** The list holds the bubble up while it is made, so those who ask at about the same time share one. */
    private synchronized CompletableFuture<JsonNode> roster() {
        if (rosterDue.isDone()) {
            rosterDue = new CompletableFuture<Void>().completeOnTimeout(null, ROSTER_MILLIS, TimeUnit.MILLISECONDS);
            roster = rosterDue.thenApplyAsync(due -> {
                ArrayNode all = JsonNodeFactory.instance.arrayNode();
                bubble.status().participants().forEach(member -> all.add(WorldJson.participant(member)));
                return all;
            });
        }
        return roster;
    }
}
