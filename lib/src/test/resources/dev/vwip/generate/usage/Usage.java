import dev.vwip.io.BadInputException;
import game.schemas.Hero;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;

/** Uses the generated class as a program would. UsageTest has the lines that it must give. */
public final class Usage implements Supplier<List<String>> {
    private final List<String> lines = new ArrayList<>();

    /** Has printed nothing yet. */
    public Usage() {}

    private static Hero ada() {
        return new Hero().setName("Ada");
    }

    private void show(Hero hero) {
        try {
            lines.add(HexFormat.of().formatHex(hero.encode()));
        } catch (BadInputException e) {
            lines.add(e.getMessage());
        }
    }

    @Override
    @SuppressWarnings("deprecation")
    public List<String> get() {
        Hero hero = ada().setHitPoints(12.4).setMood(Hero.Mood.ANGRY).setCoins(-1L);
        hero.setMount(UUID.fromString("00112233-4455-6677-8899-aabbccddeeff"));
        hero.getBag().add(new Hero.Slot().setItem("rope"));
        show(hero);
        Hero read = Hero.decode(hero.encode());
        lines.add(read.getHitPoints() + " " + Long.toUnsignedString(read.getCoins()) + " "
                + read.getBag().get(0).getCount() + " " + read.hasHorse());
        show(read.clearCoins().clearMount().setRedacted(true));
        show(new Hero());
        show(ada().setName("\ud83d"));
        show(ada().setHitPoints(100.5));
        show(ada().setHitPoints(Double.NaN));
        show(ada().setBag(List.of(new Hero.Slot().setItem("x".repeat(33)))));
        show(ada().setBag(Collections.nCopies(41, new Hero.Slot().setItem("x"))));
        show(ada().setMount(new UUID(0, 0)).setHorse("Ed"));
        show(ada().setCoins(1).setRedacted(true));
        show(ada().setName("x".repeat(65_530)));
        show(ada().setBag(Collections.singletonList(null)));
        show(ada().setBag(List.of(new Hero.Slot().setItem("x").setCount(256))));
        return lines;
    }
}
