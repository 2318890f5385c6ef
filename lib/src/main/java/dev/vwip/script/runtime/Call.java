package dev.vwip.script.runtime;

import dev.vwip.io.BadInputException;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.Participant;
import dev.vwip.script.CommandSite;
import dev.vwip.script.Facilities;
import dev.vwip.script.Tone;
import dev.vwip.script.render.TextTable;
import dev.vwip.script.syntax.Param;
import dev.vwip.script.syntax.ScriptSource;
import dev.vwip.script.syntax.Statement;
import dev.vwip.script.syntax.Word;
import dev.vwip.world.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One execution of a statement: its arguments' values, and the means to act and report. */
public final class Call {
    private static final int MAX_VARIABLES = 256;

    public final Task task;
    public final Interpreter session;
    public final Statement statement;
    private int expanded;

    Call(Task task, Statement statement) {
        this.task = task;
        this.session = task.session;
        this.statement = statement;
    }

    /** For reading the arguments of a statement in its body. */
    public Call nested(Statement inner) {
        return new Call(task, inner);
    }

    /** A parameter's values. Each call draws any random ones anew. */
    public <T> List<T> all(Param<T> param) {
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

    public <T> Optional<T> find(Param<T> param) {
        return all(param).stream().findFirst();
    }

    public <T> T get(Param<T> param) {
        return all(param).get(0);
    }

    public boolean has(Param<?> param) {
        return statement.has(param);
    }

    /** A parameter's words, with a space between each two. */
    public String text(Param<String> param) {
        return String.join(" ", all(param));
    }

    /** Sets a variable, or the counter of a loop that it is in. */
    public void assign(String name, String value) {
        if (session.variables.size() >= MAX_VARIABLES && !session.variables.containsKey(name)) {
            throw new BadInputException("there may be " + MAX_VARIABLES + " variables at most");
        }
        (task.locals.containsKey(name) ? task.locals : session.variables).put(name, value);
    }

    public ScriptActor actor() {
        return task.actor;
    }

    public Participant participant() {
        return task.actor.participant();
    }

    public ScriptSource source() {
        return statement.line().source();
    }

    public Facilities facilities() {
        return session.host
                .facilities()
                .orElseThrow(() -> new BadInputException(statement.command().unavailable()));
    }

    /** The id of the object that was typed. */
    public UUID idOf(String typed) {
        return session.actors.idOf(actor(), typed);
    }

    /** The object that was typed, as the participant sees it now. */
    public Snapshot inView(String typed) {
        return participant()
                .find(idOf(typed))
                .orElseThrow(() -> new BadInputException(actor().name() + " cannot see '" + typed + "'"));
    }

    /** Tells the host of a request, and waits for it. */
    public <T> CompletableFuture<T> request(CompletableFuture<T> sent) {
        session.host.requested(site(), task.dueNanos, sent);
        return task.await(sent);
    }

    private CommandSite site() {
        return new CommandSite(
                statement.command().name(), source().name, statement.line().line(), task.mustFail);
    }

    /** Like {@link #request}, for one that changes or removes an object. */
    public <T> CompletableFuture<T> change(UUID objectId, Supplier<CompletableFuture<T>> send) {
        session.actors.events.expectEcho(participant(), objectId);
        return request(send.get());
    }

    CompletableFuture<Void> runBody() {
        return task.run(statement.body());
    }

    /**
     * Sends an action without waiting for the bubble, so that many can be on their way. {@code done} is reported once the
     * bubble has it. The result completes when there is room for the next.
     */
    public CompletableFuture<?> send(UUID source, CompletableFuture<Void> confirmed, Supplier<String> done) {
        session.host.acted(statement.command().name(), source, task.dueNanos);
        session.host.sent(site(), confirmed);
        CompletableFuture<Void> tracked = task.track(statement.line(), confirmed);
        if (prints() && !task.isJob) {
            session.output.printIf(tracked, Tone.RESULT, label() + done.get());
        }
        CompletableFuture<Void> room = participant().writable();
        return room.isDone() ? Futures.DONE : task.await(room);
    }

    /**
     * Fails unless the participant may steer an object, and a bubble has it. Movements and actions get no answer that
     * would say so, so this asks with an empty modification where there is doubt.
     */
    public CompletableFuture<Void> requireControl(UUID objectId) {
        ScriptActor actor = actor();
        if (participant().isPlaced(objectId) || objectId.equals(actor.lastBorrowed)) {
            return Futures.DONE;
        }
        CompletableFuture<Void> asked = participant().modify(objectId, new Attributes());
        session.host.sent(site(), asked);
        return task.await(asked)
                .thenRun(() -> actor.lastBorrowed = actor.participant().owns(objectId) ? null : objectId);
    }

    public boolean prints() {
        return session.host.prints();
    }

    public void print(String line) {
        print(Tone.RESULT, line);
    }

    public void print(Tone tone, String line) {
        session.output.print(tone, line);
    }

    /** Says what the participant has done, under its name where there are several. A job works in silence. */
    public void report(Supplier<String> done) {
        if (prints() && !task.isJob) {
            print(label() + done.get());
        }
    }

    public String label() {
        return session.actors.label(participant());
    }

    /** Prints rows in columns, the first as their heading. */
    public void table(List<String> heading, Stream<List<String>> rows) {
        List<String> lines =
                TextTable.lines(Stream.concat(Stream.of(heading), rows).toList());
        print(Tone.HEADING, lines.get(0));
        lines.stream().skip(1).forEach(this::print);
    }
}
