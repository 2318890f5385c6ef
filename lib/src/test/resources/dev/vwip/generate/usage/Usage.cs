// Uses the generated class as a program would. UsageTest has the lines that it must print.
using System;
using System.Linq;
using game.schemas;

#pragma warning disable 618

static class Usage
{
    static void Show(Func<byte[]> encode)
    {
        try { Console.WriteLine(BitConverter.ToString(encode()).Replace("-", "").ToLowerInvariant()); }
        catch (Vwip.BadInputException e) { Console.WriteLine(e.Message); }
    }

    static void Main()
    {
        var hero = new Hero { Name = "Ada", HitPoints = 12.4, Mood = Hero.Types.Mood.Angry, Coins = ulong.MaxValue };
        hero.Mount = new Guid("00112233-4455-6677-8899-aabbccddeeff");
        hero.Bag.Add(new Hero.Types.Slot { Item = "rope" });
        Show(hero.Encode);
        Hero read = Hero.Decode(hero.Encode());
        Console.WriteLine(FormattableString.Invariant($"{read.HitPoints} {read.Coins} {read.Bag[0].Count} {read.Horse != null}").ToLower());
        read.Coins = null;
        read.Mount = null;
        read.IsRedacted = true;
        Show(read.Encode);
        Show(new Hero().Encode);
        Show(new Hero { Name = "\ud83d" }.Encode);
        Show(new Hero { Name = "Ada", HitPoints = 100.5 }.Encode);
        Show(new Hero { Name = "Ada", HitPoints = double.NaN }.Encode);
        Show(new Hero { Name = "Ada", Bag = { new Hero.Types.Slot { Item = new string('x', 33) } } }.Encode);
        Show(new Hero { Name = "Ada", Bag = Enumerable.Repeat(new Hero.Types.Slot { Item = "x" }, 41).ToList() }.Encode);
        Show(new Hero { Name = "Ada", Mount = Guid.Empty, Horse = "Ed" }.Encode);
        Show(new Hero { Name = "Ada", Coins = 1, IsRedacted = true }.Encode);
        Show(new Hero { Name = new string('x', 65530) }.Encode);
        Show(new Hero { Name = "Ada", Bag = { null } }.Encode);
        // A byte cannot be 256, so this goes through the runtime alone.
        Show(() =>
        {
            Vwip.State slot = Hero.DecoderTable.NewState("slot");
            slot["count"] = 256;
            return slot.Encode();
        });
    }
}
