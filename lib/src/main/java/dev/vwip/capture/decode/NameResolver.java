package dev.vwip.capture.decode;

import dev.vwip.capture.gpb.GpbReader;
import dev.vwip.capture.ip.FlowKey;
import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Ids;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.codec.Bytes;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What a capture has told so far: the names behind ids and indexes, and the table of each object. */
public final class NameResolver {
    public static final int MAX_OBJECTS = 65_536;

    private final TableCache tables;
    private final ProblemReporter problems;
    private final Map<UUID, Entity> byId = new LruMap<>(MAX_OBJECTS);
    /** An index belongs to the bubble that issued it, which is both ends of the key. */
    private final Map<FlowKey, Entity> byIndex = new LruMap<>(MAX_OBJECTS);

    private final Map<UUID, String> participants = new LruMap<>(FlowTable.MAX_FLOWS);
    private final Map<UUID, Boolean> missedTables = new LruMap<>(ProblemReporter.MAX_REPORTED);
    private final Map<String, Boolean> gpbDoubts = new LruMap<>(ProblemReporter.MAX_REPORTED);
    private final GpbReader gpb;
    private UUID subjectType = Ids.NIL;
    private String subjectTypeName = "";

    public record Entity(UUID id, int index, String name, UUID typeId, String typeName) {}

    public NameResolver(List<Table> tables, ProblemReporter problems) {
        this(tables, GpbReader.BY_NUMBER, problems);
    }

    public NameResolver(List<Table> tables, GpbReader gpb, ProblemReporter problems) {
        this.gpb = gpb;
        this.tables = new TableCache(tables);
        this.problems = problems;
    }

    /** Comes first for each message. */
    public void learn(MessageView message) {
        subjectType = Ids.NIL;
        if (message.layout().describesObject) {
            learnObject(message);
        } else if (message.type() == MessageType.SCHEMA_TABLE) {
            learnTable(message);
        } else {
            learnPeer(message);
        }
    }

    private void learnPeer(MessageView message) {
        Flow flow = message.packet().flow();
        switch (message.type()) {
            case JOIN_REQUEST -> flow.name = ((Mxp.JoinRequest) message.decode()).identifier();
            case ATTACH_REQUEST ->
                flow.name = ((Mxp.AttachRequest) message.decode()).bubble().name();
            case ATTACH_RESPONSE ->
                flow.name = ((Mxp.AttachResponse) message.decode()).bubble().name();
            case JOIN_RESPONSE -> {
                Mxp.JoinResponse response = (Mxp.JoinResponse) message.decode();
                flow.name = response.bubbleName();
                participants.put(response.participantId(), flow.receiverName());
            }
            default -> {}
        }
    }

    @Nullable
    Entity entity(UUID id) {
        return byId.get(id);
    }

    @Nullable
    public Entity entity(Flow flow, int index) {
        Entity entity = byIndex.get(new FlowKey(flow.route.from(), flow.route.from(), index));
        return entity != null ? entity : byIndex.get(new FlowKey(flow.route.to(), flow.route.to(), index));
    }

    /** The name of an object or a participant, or empty. */
    public String name(UUID id) {
        Entity entity = byId.get(id);
        return entity != null ? entity.name : participants.getOrDefault(id, "");
    }

    /** Reads state in the latest message with its object's table. Where that cannot be done, it says why. */
    public <T> @Nullable T readState(
            MessageView message, byte[] bytes, int start, int end, BiFunction<Table, byte[], T> how) {
        Table table = tables.find(subjectType);
        if (table == null) {
            reportMissedTable(message);
            return null;
        }
        try {
            return how.apply(table, Arrays.copyOfRange(bytes, start, end));
        } catch (BadInputException e) {
            problems.report(message, e.getMessage());
            return null;
        }
    }

    /** Reads a GPB payload in the latest message. Null if it is no message of Protocol Buffers. */
    public GpbReader.@Nullable Shown readGpb(MessageView message, byte[] bytes, int start, int end) {
        String subject = subjectTypeName;
        if (!message.layout().describesObject) {
            ObjectFields fields = new ObjectFields();
            fields.walk(message);
            subject = Objects.requireNonNullElse(fields.name, "");
        }
        return gpb.read(subject, ByteBuffer.wrap(bytes, start, end - start), doubt -> {
            if (gpbDoubts.put(doubt, true) == null) {
                problems.report(message, doubt);
            }
        });
    }

    private void reportMissedTable(MessageView message) {
        if (message.layout().describesObject && missedTables.put(subjectType, true) == null) {
            problems.report(
                    message,
                    subjectType.equals(Ids.NIL)
                            ? "state stays undecoded, since the capture does not give the object's type"
                            : "state of type " + subjectType + " stays undecoded; --schema supplies its table");
        }
    }

    private void learnTable(MessageView message) {
        try {
            tables.learn(((Extension.SchemaTable) message.decode()).table());
        } catch (BadInputException e) {
            problems.report(message, e.getMessage());
        }
    }

    private void learnObject(MessageView message) {
        ObjectFields subject = new ObjectFields();
        subject.walk(message);
        Flow flow = message.packet().flow();
        Entity known = subject.id != null ? byId.get(subject.id) : entity(flow, subject.index);
        Entity now = subject.over(known);
        subjectType = now.typeId;
        subjectTypeName = now.typeName;
        // A request may be refused, and the index in a handover is not the one that the object will have.
        String type = message.type().name();
        boolean told = !type.endsWith("REQUEST") && !type.contains("HANDOVER");
        if (!now.id.equals(Ids.NIL) && (told || known == null || type.contains("INJECT"))) {
            byId.put(now.id, now);
        }
        if (told && now.index != 0) {
            byIndex.put(new FlowKey(flow.route.from(), flow.route.from(), now.index), now);
        }
    }

    /** What one message says of its object. An object follows any other part that has the same keys. */
    private static final class ObjectFields extends FieldVisitor {
        private @Nullable UUID id;
        private int index;
        private @Nullable String name;
        private @Nullable UUID typeId;
        private @Nullable String typeName;

        @Override
        protected void value(BodyField field, byte[] bytes, int start, int end) {
            switch (field.key) {
                case "id", "object_id" -> id = uuid(bytes, start);
                case "index", "object_index" -> index = Bytes.i32(bytes, start);
                case "name" -> name = string(bytes, start, end);
                case "type_name" -> typeName = string(bytes, start, end);
                case "type_id" -> typeId = uuid(bytes, start);
                default -> {}
            }
        }

        Entity over(@Nullable Entity known) {
            Entity base = known != null ? known : new Entity(Ids.NIL, 0, "", Ids.NIL, "");
            return new Entity(
                    id != null ? id : base.id,
                    index != 0 ? index : base.index,
                    name != null ? name : base.name,
                    typeId != null ? typeId : base.typeId,
                    typeName != null ? typeName : base.typeName);
        }
    }
}
