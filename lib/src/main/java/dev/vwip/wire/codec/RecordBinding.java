package dev.vwip.wire.codec;

import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.wire.codec.WireField.Kind;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Derives a layout from a record's declaration, and moves values in and out of that record. */
public final class RecordBinding {
    private static final ClassValue<RecordBinding> BINDINGS = new ClassValue<>() {
        @Override
        protected RecordBinding computeValue(Class<?> type) {
            return new RecordBinding(type);
        }
    };

    private static final Map<Class<?>, Kind> KINDS = Map.of(
            int.class, Kind.U32,
            Integer.class, Kind.U32,
            float.class, Kind.F32,
            Float.class, Kind.F32,
            long.class, Kind.TIME,
            UUID.class, Kind.UUID,
            Vec3.class, Kind.VEC3,
            Quat.class, Kind.QUAT,
            byte[].class, Kind.BYTES,
            String.class, Kind.TEXT);

    public final List<WireField> fields;
    private final Class<?>[] valueTypes;
    private final Method[] accessors;
    private final Constructor<?> constructor;

    private RecordBinding(Class<?> record) {
        RecordComponent[] components = record.getRecordComponents();
        fields = Arrays.stream(components).map(RecordBinding::describe).toList();
        valueTypes = Arrays.stream(components).map(RecordBinding::valueType).toArray(Class<?>[]::new);
        accessors = Arrays.stream(components).map(RecordComponent::getAccessor).toArray(Method[]::new);
        try {
            constructor = record.getConstructor(
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }

    public static RecordBinding of(Class<?> record) {
        return BINDINGS.get(record);
    }

    /** The class of a component, or of its elements. */
    Class<?> valueType(int component) {
        return valueTypes[component];
    }

    @Nullable
    Object get(Object record, int component) {
        try {
            return accessors[component].invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    Object create(@Nullable Object[] values) {
        try {
            return constructor.newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Class<?> valueType(RecordComponent component) {
        return component.getGenericType() instanceof ParameterizedType list
                ? (Class<?>) list.getActualTypeArguments()[0]
                : component.getType();
    }

    private static WireField describe(RecordComponent component) {
        String key = snakeCase(component.getName());
        Class<?> type = valueType(component);
        Str str = component.getAnnotation(Str.class);
        As as = component.getAnnotation(As.class);
        if (str != null) {
            return new WireField(key, Kind.STR, str.value(), List.of());
        }
        if (as == null) {
            return natural(key, type);
        }
        return switch (as.value()) {
            case REPEATED -> new WireField(key, Kind.REPEATED, as.size(), List.of(natural(key, type)));
            case INLINE, OPTIONALS, PACKED_MOVEMENTS -> new WireField(key, as.value(), 0, of(type).fields);
            default -> new WireField(key, as.value(), Math.max(as.size(), width(as.value())), List.of());
        };
    }

    private static WireField natural(String key, Class<?> type) {
        Kind kind = KINDS.get(type);
        return kind == null
                ? new WireField(key, Kind.GROUP, 0, of(type).fields)
                : new WireField(key, kind, width(kind), List.of());
    }

    private static int width(Kind kind) {
        return switch (kind) {
            case U8 -> 1;
            case U32, F32 -> 4;
            case TIME -> 8;
            case VEC3 -> 12;
            case UUID, QUAT -> 16;
            default -> 0;
        };
    }

    private static String snakeCase(String name) {
        return name.replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
    }
}
