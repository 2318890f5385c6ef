package example.shop;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.rules.ObjectDraft;
import dev.vwip.rules.Requester;
import dev.vwip.rules.Rule;
import dev.vwip.rules.RuleRefusal;
import dev.vwip.rules.WorldHandle;
import dev.vwip.table.Table;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Payload;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** A shop at the bubble's centre. A purchase moves coins and a ware together, or not at all. */
public final class ShopRule implements Rule {
    private static final UUID SHOP = UUID.fromString("5409e000-0000-4000-8000-000000000001");
    private static final Map<String, Integer> PRICES = Map.of("sword", 60, "potion", 15);
    private static final String WARE = "Ware";
    private static final int STARTING_COINS = 100;
    private static final int FULL_STOCK = 3;
    private static final float REACH_METRES = 5;

    @Override
    public String name() {
        return "shop";
    }

    @Override
    public void start(WorldHandle world) {
        if (world.find(SHOP).isEmpty()) {
            restock(world.create(SHOP, "shop").schema(schema()).persistent());
        }
        world.every(Duration.ofMinutes(10), later -> restock(later.change(SHOP)));
    }

    private static void restock(ObjectDraft shop) {
        PRICES.keySet().forEach(ware -> shop.set("stock." + ware, FULL_STOCK));
    }

    @Override
    public Optional<Payload> answer(Requester who, Interaction interaction, WorldHandle world) {
        if (!interaction.targetObjectId().equals(SHOP)) {
            return Optional.empty();
        }
        ObjectNode account = world.record(who.name());
        long coins = account.path("coins").asLong(STARTING_COINS);
        switch (interaction.name()) {
            case "balance" -> {}
            case "buy" -> {
                coins -= sell(interaction.payload().asText().orElse(""), who, world);
                // The ware has been taken from the stock and made by now. A refusal undoes all that.
                if (coins < 0) {
                    throw new RuleRefusal("you are " + -coins + " coins short");
                }
                account.put("coins", coins);
            }
            default -> throw new RuleRefusal("the shop knows 'buy' and 'balance'");
        }
        return Optional.of(Payload.text(coins + " coins"));
    }

    /** Gives the buyer a ware, and returns its price. */
    private static int sell(String ware, Requester buyer, WorldHandle world) {
        Integer price = PRICES.get(ware);
        if (price == null) {
            throw new RuleRefusal("the shop sells a sword and a potion");
        }
        Snapshot shop = world.find(SHOP).orElseThrow();
        Snapshot avatar = world.find(buyer.avatarId())
                .filter(found -> found.ownerId().equals(buyer.id()))
                .filter(found -> found.location().distance(shop.location()) <= REACH_METRES)
                .orElseThrow(() -> new RuleRefusal("come closer"));
        long left = shop.state().path("stock").path(ware).asLong();
        if (left == 0) {
            throw new RuleRefusal("the " + ware + " is sold out");
        }
        world.change(SHOP)
                .set("stock." + ware, left - 1)
                .set("till", shop.state().path("till").asLong() + price);
        world.create(ware)
                .typeName(WARE)
                .owner(buyer.id())
                .at(avatar.location())
                .persistent();
        return price;
    }

    @Override
    public void inject(Requester who, ObjectDraft object, WorldHandle world) {
        if (isWare(object.snapshot())) {
            throw new RuleRefusal("wares come only from the shop");
        }
    }

    @Override
    public void modify(Requester who, Snapshot before, ObjectDraft after, WorldHandle world) {
        Snapshot next = after.snapshot();
        if (isWare(next) && !(isWare(before) && before.name().equals(next.name()))) {
            throw new RuleRefusal("wares come only from the shop");
        }
    }

    private static boolean isWare(Snapshot object) {
        return object.object().typeName().equals(WARE);
    }

    private static Table schema() {
        try (InputStream xml = requireNonNull(ShopRule.class.getResourceAsStream("shop.xml"))) {
            return Table.parse("shop.xml", xml.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
