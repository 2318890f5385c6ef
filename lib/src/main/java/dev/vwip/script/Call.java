package dev.vwip.script;

import dev.vwip.io.BadInputException;
import dev.vwip.participant.Participant;
import dev.vwip.world.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One execution of a statement: its arguments' values, and the means to act and report. */
final class Call {
    final Task task;
    final ScriptSession session;
    final Statement statement;
    private int expanded;

    Call(Task task, Statement statement) {
        this.task = task;
        this.session = task.session;
        this.statement = statement;
    }

    /** A parameter's values. Each call draws any random ones anew. */
    <T> List<T> all(Param<T> param) {
        List<T> values = new ArrayList<>(1);
        for (Statement.Argument argument : statement.arguments()) {
            if (argument.param().equals(param)) {
                values.add(
                        argument.constant() != null
                                ? param.kind().type().cast(argument.constant())
                                : param.read(expand(argument.word())));
            }
        }
        return values;
    }

    private String expand(Word word) {
        String text = word.expand(task);
        expanded += text.length();
        if (expanded > Word.MAX_LENGTH) {
            throw Word.tooLong();
        }
        return text;
    }

    <T> Optional<T> find(Param<T> param) {
        return all(param).stream().findFirst();
    }

    <T> T get(Param<T> param) {
        return all(param).get(0);
    }

    boolean has(Param<?> param) {
        return statement.has(param);
    }

    /** A parameter's words, with a space between each two. */
    String text(Param<String> param) {
        return String.join(" ", all(param));
    }

    Actor actor() {
        return task.actor;
    }

    Participant participant() {
        return task.actor.participant();
    }

    Source source() {
        return statement.place().source();
    }

    Facilities facilities() {
        return session.host
                .facilities()
                .orElseThrow(() -> new BadInputException(statement.command().unavailable()));
    }

    /** The id of the object that was typed. */
    UUID idOf(String typed) {
        return session.cast.idOf(actor(), typed);
    }

    /** The object that was typed, as the participant sees it now. */
    Snapshot inView(String typed) {
        return participant()
                .find(idOf(typed))
                .orElseThrow(() -> new BadInputException(actor().name() + " cannot see '" + typed + "'"));
    }

    /** Tells the host of a request, and waits for it. */
    <T> CompletableFuture<T> request(CompletableFuture<T> sent) {
        session.host.requested(statement.command().name(), task.dueNanos, sent);
        return task.await(sent);
    }

    /** Like {@link #request}, for one that changes or removes an object. */
    <T> CompletableFuture<T> change(UUID objectId, Supplier<CompletableFuture<T>> send) {
        session.cast.narrator.expectEcho(actor(), objectId);
        return request(send.get());
    }

    CompletableFuture<Void> runBody() {
        return task.run(statement.body());
    }

    boolean prints() {
        return session.host.prints();
    }

    void print(String line) {
        session.print(Tone.RESULT, line);
    }

    /** Says what the participant has done, under its name where there are several. A job works in silence. */
    void report(Supplier<String> done) {
        if (prints() && !task.isJob) {
            print(label() + done.get());
        }
    }

    String label() {
        return session.cast.label(actor());
    }

    /** Prints rows in columns, the first as their heading. */
    void table(List<String> heading, Stream<List<String>> rows) {
        List<String> lines =
                Texts.columns(Stream.concat(Stream.of(heading), rows).toList());
        session.print(Tone.HEADING, lines.get(0));
        lines.stream().skip(1).forEach(this::print);
    }
}
