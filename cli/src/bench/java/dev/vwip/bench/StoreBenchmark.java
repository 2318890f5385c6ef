package dev.vwip.bench;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.bubble.Row;
import dev.vwip.bubble.Storage;
import dev.vwip.bubble.Storage.Write;
import dev.vwip.net.Endpoint;
import dev.vwip.net.Network;
import dev.vwip.net.Transport;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.store.Store;
import dev.vwip.table.Table;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Ids;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A bubble's store beside plain JDBC on the same file, with the same settings. {@code store.sh} runs it. */
public final class StoreBenchmark {
    private static final int PARTICIPANTS = 10;
    private static final int USERS = 1000;
    private static final int WARM_UP_SECONDS = 10;
    private static final int SECONDS = 5;
    private static final int STARTS = 2;

    private final Path folder;
    private final Table prop;

    private StoreBenchmark(Path folder, Table prop) {
        this.folder = folder;
        this.prop = prop;
    }

    public static void main(String[] args) throws Exception {
        StoreBenchmark benchmark = new StoreBenchmark(Path.of(args[0]), Table.load(Path.of(args[1])));
        switch (args[2]) {
            case "changes" -> benchmark.changes(args.length > 3 ? Integer.parseInt(args[3]) : 2000);
            case "start" -> benchmark.start(args.length > 3 ? Integer.parseInt(args[3]) : 1_000_000);
            default -> throw new IllegalArgumentException("give changes or start");
        }
    }

    /** Notes the batches that a bubble commits. */
    private static final class Tap implements Storage {
        final Storage storage;
        final Queue<Collection<Write>> batches = new ConcurrentLinkedQueue<>();
        volatile boolean on;

        Tap(Storage storage) {
            this.storage = storage;
        }

        @Override
        public void load(Consumer<Row> rows) {
            storage.load(rows);
        }

        @Override
        public CompletableFuture<Void> commit(Collection<Write> writes) {
            if (on) {
                batches.add(writes);
            }
            return storage.commit(writes);
        }
    }

    private void changes(int objects) throws Exception {
        List<Collection<Storage.Write>> batches;
        double served;
        double stored;
        try (Store store = Store.open(folder)) {
            Tap tap = new Tap(store.storage());
            served = serve(new Bubble(store.configure(new BubbleConfig()).storage(tap)), tap, objects);
            batches = List.copyOf(tap.batches);
            long began = System.nanoTime();
            batches.forEach(batch -> store.storage().commit(batch).join());
            stored = seconds(began);
        }
        int changes = batches.stream().mapToInt(Collection::size).sum();
        double plain = commitPlainly(batches);
        System.out.printf("%,d changes in %,d batches%n", changes, batches.size());
        System.out.printf("plain JDBC              %,9.0f a second%n", changes / plain);
        System.out.printf("the store alone         %,9.0f a second, %.2f of that%n", changes / stored, plain / stored);
        System.out.printf("a bubble, over loopback %,9.0f a second, %.2f of that%n", changes / served, plain / served);
    }

    /** Returns for how many seconds the tap was on. */
    private double serve(Bubble bubble, Tap tap, int objects) throws Exception {
        try (Network server = Network.open(1, Transport.OFFLOAD);
                Network clients = Network.open(1, Transport.OFFLOAD)) {
            Endpoint endpoint = server.listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), bubble);
            AtomicBoolean going = new AtomicBoolean(true);
            for (int i = 0; i < PARTICIPANTS; i++) {
                Participant user = clients.join(
                        MxpUrl.of(endpoint.address(), bubble.id()),
                        JoinOptions.as("user" + i).withoutAvatar());
                Attributes crate = Attributes.named("crate")
                        .schema(prop)
                        .set("name", "Crate")
                        .set("mesh", "crate.blat.bz2")
                        .persistent(true);
                for (int j = 0; j < objects / PARTICIPANTS; j++) {
                    var unused = user.inject(crate).thenAccept(made -> keepChanging(user, made.id(), 1, going));
                }
            }
            Thread.sleep(WARM_UP_SECONDS * 1000);
            long began = System.nanoTime();
            tap.on = true;
            Thread.sleep(SECONDS * 1000);
            tap.on = false;
            going.set(false);
            return seconds(began);
        }
    }

    private static void keepChanging(Participant user, UUID id, int count, AtomicBoolean going) {
        if (going.get()) {
            var unused = user.modify(id, new Attributes().set("name", "Crate " + count))
                    .thenRun(() -> keepChanging(user, id, count + 1, going));
        }
    }

    /** The rows are encoded before the clock starts. */
    private double commitPlainly(List<Collection<Storage.Write>> batches) throws SQLException {
        record Update(byte[] id, byte[] body) {}
        List<List<Update>> updates = batches.stream()
                .map(batch -> batch.stream()
                        .map(write -> ((Row.StoredObject) write.row()).state())
                        .map(state -> new Update(
                                HexFormat.of().parseHex(state.id().toString().replace("-", "")),
                                new Extension.EntityPerceptionEvent(state.object(), state.extras()).encode()))
                        .toList())
                .toList();
        try (Connection connection = connect();
                PreparedStatement statement = connection.prepareStatement("UPDATE objects SET body = ? WHERE id = ?")) {
            long began = System.nanoTime();
            for (List<Update> batch : updates) {
                for (Update update : batch) {
                    statement.setBytes(1, update.body());
                    statement.setBytes(2, update.id());
                    statement.addBatch();
                }
                require(Arrays.stream(statement.executeBatch()).sum(), batch.size());
                connection.commit();
            }
            return seconds(began);
        }
    }

    private void start(int objects) throws Exception {
        fill(objects);
        double plain = Double.MAX_VALUE;
        double read = Double.MAX_VALUE;
        double started = Double.MAX_VALUE;
        for (int i = 0; i < STARTS; i++) {
            plain = Math.min(plain, time(this::readPlainly, objects));
            read = Math.min(read, time(this::readObjects, objects));
            started = Math.min(started, time(this::startBubble, objects));
        }
        System.out.printf("a bubble's start with %,d objects %.2f s%n", objects, started);
        System.out.printf(
                "reading them as objects, alone    %.2f s; the start takes %.2f times that%n", read, started / read);
        System.out.printf(
                "plain JDBC, their rows as bytes   %.2f s; the start takes %.2f times that%n", plain, started / plain);
    }

    /** Crates of a thousand users, strewn over a square of 20 km. */
    private void fill(int objects) throws IOException {
        Random random = new Random(1);
        try (Store store = Store.open(folder)) {
            store.storage()
                    .commit(IntStream.range(0, objects)
                            .mapToObj(i -> new Storage.Write(crate(i, random), false))
                            .toList())
                    .join();
        }
    }

    private Row crate(int number, Random random) {
        byte[] data = prop.encode(JsonNodeFactory.instance
                .objectNode()
                .put("name", "Crate " + number)
                .put("mesh", "crate.blat.bz2"));
        int user = random.nextInt(USERS);
        ObjectState object = new ObjectState(
                Ids.random(random),
                0,
                prop.fingerprint(),
                Ids.NIL,
                "crate",
                "",
                new UUID(1, user),
                new Vec3(random.nextFloat(-1e4f, 1e4f), 0, random.nextFloat(-1e4f, 1e4f)),
                Vec3.ZERO,
                Vec3.ZERO,
                Quat.IDENTITY,
                Quat.ZERO,
                Quat.ZERO,
                1,
                1,
                new Payload(Payload.VWIP, prop.major(), prop.minor(), data));
        Extras extras = new Extras("", 0, "", "{\"" + Snapshot.PERSISTENT + "\":true}", 1);
        return new Row.StoredObject(new Snapshot(object, extras, prop), "user" + user, null);
    }

    private int readPlainly() throws SQLException {
        record Columns(byte[] body, String user, byte[] leavingFor) {}
        List<Columns> rows = new ArrayList<>();
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT body, user, leaving_for FROM objects")) {
            while (row.next()) {
                rows.add(new Columns(row.getBytes(1), row.getString(2), row.getBytes(3)));
            }
        }
        return rows.size();
    }

    private int readObjects() throws IOException {
        List<Row> rows = new ArrayList<>();
        try (Store store = Store.open(folder)) {
            store.storage().load(rows::add);
        }
        return rows.size();
    }

    private int startBubble() throws IOException {
        try (Store store = Store.open(folder)) {
            return new Bubble(store.configure(new BubbleConfig())).status().objects();
        }
    }

    private Connection connect() throws SQLException {
        Connection connection = DriverManager.getConnection(
                "jdbc:sqlite:" + folder.resolve("world.db") + "?journal_mode=WAL&synchronous=FULL&cache_size=-16384");
        try (Statement statement = connection.createStatement()) {
            statement.execute("PRAGMA fullfsync = ON");
        }
        connection.setAutoCommit(false);
        return connection;
    }

    private static double time(Callable<Integer> count, int expected) throws Exception {
        System.gc();
        long began = System.nanoTime();
        require(count.call(), expected);
        return seconds(began);
    }

    private static void require(int rows, int expected) {
        if (rows != expected) {
            throw new IllegalStateException(rows + " rows, not " + expected);
        }
    }

    private static double seconds(long began) {
        return (System.nanoTime() - began) / 1e9;
    }
}
