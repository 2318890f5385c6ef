package dev.vwip.bench.codec;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import dev.vwip.bench.codec.proto.Proto;
import java.io.IOException;

/** protobuf-java's DynamicMessage. */
final class DynamicContender extends GenericContender {
    private static final int FIRST_OPTIONAL = 20;

    private final Descriptor type = Proto.Avatar.getDescriptor();
    private final FieldDescriptor[] fields = type.getFields().toArray(FieldDescriptor[]::new);
    private DynamicMessage.Builder builder;
    private DynamicMessage message;

    @Override
    void put(int position, Object value) {
        if (value != null) {
            builder.setField(fields[position], value);
        }
    }

    @Override
    Object get(int position) {
        return position < FIRST_OPTIONAL || message.hasField(fields[position])
                ? message.getField(fields[position])
                : null;
    }

    @Override
    public int encode(Avatar avatar, byte[] out) throws IOException {
        builder = DynamicMessage.newBuilder(type);
        putAll(avatar);
        CodedOutputStream stream = CodedOutputStream.newInstance(out);
        builder.build().writeTo(stream);
        return stream.getTotalBytesWritten();
    }

    @Override
    public void decode(byte[] bytes, Avatar into) throws IOException {
        message = DynamicMessage.parseFrom(type, bytes);
        getAll(into);
    }
}
