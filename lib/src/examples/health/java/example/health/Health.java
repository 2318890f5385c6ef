package example.health;

/** A component that lives in the bubble. */
record Health(double points) {
    static final Health FULL = new Health(100);

    Health less(double damage) {
        return new Health(Math.max(0, points - damage));
    }

    int wholePoints() {
        return (int) Math.ceil(points);
    }
}
