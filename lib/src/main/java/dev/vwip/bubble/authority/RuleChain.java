package dev.vwip.bubble.authority;

import dev.vwip.bubble.authority.Transactions.Transaction;
import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Chore;
import dev.vwip.bubble.peer.Refused;
import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Excerpt;
import dev.vwip.rules.Rule;
import dev.vwip.rules.RuleRefusal;
import dev.vwip.rules.WorldHandle;
import dev.vwip.transport.Counter;
import dev.vwip.transport.session.Counters;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Calls the rules in order, keeps their failures from the bubble, and runs what no request causes: the start, and timers. */
public final class RuleChain implements Chore {
    private static final long REPORT_INTERVAL_NANOS = 10_000_000_000L;
    private static final int MAX_REASON_CHARS = 1000;

    private final List<Rule> rules;
    private final Transactions transactions;
    private final BubbleClock clock;
    private final Counters counters;
    private final Consumer<String> log;
    private final Map<String, Long> quietUntil = new HashMap<>();
    private final boolean seesMovements;
    private boolean started;

    public RuleChain(
            List<Rule> rules, Transactions transactions, BubbleClock clock, Counters counters, Consumer<String> log) {
        this.rules = List.copyOf(rules);
        this.transactions = transactions;
        this.clock = clock;
        this.counters = counters;
        this.log = log;
        seesMovements = rules.stream()
                .flatMap(rule -> Stream.of(rule.getClass().getMethods()))
                .anyMatch(method -> method.getName().equals("move") && method.getDeclaringClass() != Rule.class);
    }

    /** Whether some rule has a method for movements. They are many, and otherwise need no transaction. */
    boolean seesMovements() {
        return seesMovements;
    }

    /** Opens a transaction, once the rules have started. */
    Transaction begin(UUID requesterId) {
        start();
        return transactions.begin(requesterId);
    }

    private void start() {
        if (!started) {
            started = true;
            rules.forEach(rule -> runAlone(rule, "its start", rule::start));
        }
    }

    /** Calls each rule. Throws {@link Refused} for the first that refuses or fails. */
    void ask(Transaction transaction, Consumer<Rule> call) {
        for (Rule rule : rules) {
            call(rule, transaction, () -> call.accept(rule));
        }
    }

    /** Checks what the rules have done, and returns what commits it. Throws {@link Refused}. */
    Runnable prepare(Transaction transaction) {
        try {
            return transaction.prepare();
        } catch (Refused | BadInputException e) {
            report("the rules", "made a change that the bubble cannot take: " + e.getMessage());
            throw e instanceof Refused refused ? refused : Refused.invalid(String.valueOf(e.getMessage()));
        }
    }

    /** Tells each rule of something that it cannot refuse, in a transaction of its own. */
    void tell(String occasion, BiConsumer<Rule, WorldHandle> call) {
        start();
        rules.forEach(rule -> runAlone(rule, occasion, world -> call.accept(rule, world)));
    }

    private void runAlone(Rule rule, String occasion, Consumer<WorldHandle> work) {
        Transaction transaction = transactions.begin(Ids.NIL);
        try {
            call(rule, transaction, () -> work.accept(transaction));
            prepare(transaction).run();
        } catch (Refused refused) {
            if (refused.counter() == Counter.REFUSED_BY_RULE) {
                report("rule '" + rule.name() + "'", "gave up " + occasion + ": " + refused.getMessage());
            }
        }
    }

    private void call(Rule rule, Transaction transaction, Runnable call) {
        try {
            transaction.lend(rule, call);
        } catch (RuleRefusal refusal) {
            throw new Refused(
                    Failure.UNAUTHORIZED,
                    Counter.REFUSED_BY_RULE,
                    Excerpt.of(String.valueOf(refusal.getMessage()), MAX_REASON_CHARS));
        } catch (Throwable thrown) {
            // Errors too: a plugin's missing class or endless recursion is its own fault.
            String place = Stream.of(thrown.getStackTrace())
                    .filter(frame -> frame.getClassName()
                            .startsWith(rule.getClass().getNestHost().getName()))
                    .findFirst()
                    .map(frame -> " at " + frame)
                    .orElse("");
            report("rule '" + rule.name() + "'", "failed: " + thrown + place);
            // What it threw may hold what the sender must not see.
            throw Refused.unsupported(Counter.REFUSED_INVALID, "a rule of the bubble failed");
        }
    }

    /** Every failure is counted, and the log gets one every ten seconds at most. */
    private void report(String who, String what) {
        counters.add(Counter.RULE_FAILURES);
        if (clock.now() >= quietUntil.getOrDefault(who, Long.MIN_VALUE)) {
            quietUntil.put(who, clock.now() + REPORT_INTERVAL_NANOS);
            log.accept(who + " " + what);
        }
    }

    @Override
    public boolean isBusy() {
        return (!started && !rules.isEmpty()) || !transactions.timers.isEmpty();
    }

    @Override
    public void run() {
        start();
        transactions.timers.runDue(clock.now(), task -> runAlone(task.rule, "a timer", task.work));
    }
}
