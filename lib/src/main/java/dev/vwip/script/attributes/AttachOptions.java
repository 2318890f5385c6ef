package dev.vwip.script.attributes;

import static dev.vwip.script.syntax.Param.flag;
import static dev.vwip.script.syntax.Param.option;

import dev.vwip.io.BadInputException;
import dev.vwip.participant.Attributes;
import dev.vwip.script.runtime.Call;
import dev.vwip.script.syntax.Param;
import dev.vwip.script.syntax.Statement;
import dev.vwip.script.syntax.ValueType;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.Attachment;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The options of {@code inject} and {@code modify} that make an object move with another. */
public final class AttachOptions {
    private static final Param<String> ATTACH =
            option("--attach", ValueType.OBJECT, "a parent that it moves, is handed over and is ejected with");
    private static final Param<Vec3> OFFSET =
            option("--offset", ValueType.POINT, "where it is attached, in the parent's own axes");
    public static final Param<Boolean> DETACH = flag("--detach", "let it move by itself again");
    public static final List<Param<?>> OPTIONS = List.of(ATTACH, OFFSET);

    private AttachOptions() {}

    public static void check(Statement statement) {
        statement.requireFor(ATTACH, OFFSET);
        if (statement.has(ATTACH) && (statement.has(DETACH) || statement.has(AttributeOptions.PARENT))) {
            throw new BadInputException("--attach goes with neither --detach nor --parent");
        }
        if (statement.has(OFFSET) && statement.has(AttributeOptions.AT)) {
            throw new BadInputException("give --at or --offset, not both");
        }
    }

    /** Without an offset, the object stays where it is or is put, and a new one is at its parent. {@code object} is null for a new one. */
    public static void read(Call call, @Nullable String object, Attributes attributes) {
        if (call.has(DETACH)) {
            attributes.detach();
        }
        call.find(ATTACH).map(call::inView).ifPresent(parent -> {
            Snapshot start = object == null ? parent : call.inView(object);
            Optional<Quat> facing = AttributeOptions.facing(call);
            Attachment attachment = call.find(OFFSET)
                    .map(offset -> new Attachment(parent.id(), offset, facing.orElse(Quat.IDENTITY)))
                    .orElseGet(() -> Attachment.keeping(
                            parent,
                            call.find(AttributeOptions.AT).orElse(start.location()),
                            facing.orElse(start.object().orientation())));
            attributes.attachTo(parent.id(), attachment.offset(), attachment.turn());
            if (object == null) {
                attributes.at(attachment
                        .on(parent.location(), parent.object().orientation())
                        .location());
            }
        });
    }
}
