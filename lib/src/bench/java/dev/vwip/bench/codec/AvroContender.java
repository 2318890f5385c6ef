package dev.vwip.bench.codec;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;

/** Avro's generic reader and writer, with the fast reader on, and the record, encoder and decoder reused. */
final class AvroContender extends GenericContender {
    private final Sink sink = new Sink();
    private final BinaryEncoder encoder = EncoderFactory.get().binaryEncoder(sink, null);
    private final GenericDatumWriter<GenericRecord> writer;
    private final GenericDatumReader<GenericRecord> reader;
    private BinaryDecoder decoder;
    private GenericRecord record;

    private static final class Sink extends ByteArrayOutputStream {
        void point(byte[] out) {
            buf = out;
            count = 0;
        }
    }

    AvroContender() throws IOException {
        try (InputStream json = Contender.class.getResourceAsStream("/codec/avatar.avsc")) {
            Schema schema = new Schema.Parser().parse(json);
            writer = new GenericDatumWriter<>(schema);
            reader = new GenericDatumReader<>(schema, schema, new GenericData().setFastReaderEnabled(true));
            record = new GenericData.Record(schema);
        }
    }

    @Override
    void put(int position, Object value) {
        record.put(position, value);
    }

    @Override
    Object get(int position) {
        return record.get(position);
    }

    @Override
    public int encode(Avatar avatar, byte[] out) throws IOException {
        putAll(avatar);
        sink.point(out);
        writer.write(record, encoder);
        encoder.flush();
        return sink.size();
    }

    @Override
    public void decode(byte[] bytes, Avatar into) throws IOException {
        decoder = DecoderFactory.get().binaryDecoder(bytes, decoder);
        record = reader.read(record, decoder);
        getAll(into);
    }
}
