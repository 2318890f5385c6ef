package dev.vwip.capture.edit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.vwip.capture.Endpoint;
import dev.vwip.capture.decode.FlowTable;
import dev.vwip.capture.decode.LruMap;
import dev.vwip.capture.ip.Endpoints;
import dev.vwip.wire.Ids;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Stand-ins for text, ids and addresses. Each is a keyed hash, so equal things stay equal and nothing is remembered. */
final class Pseudonyms {
    private static final int LETTERS = 10;
    private static final long DOCUMENTATION_PREFIX = 0x2001_0db8L << 32;

    private final Mac mac;
    private final Map<Endpoint, Endpoint> endpoints = new LruMap<>(FlowTable.MAX_FLOWS);

    Pseudonyms(byte[] key) {
        try {
            mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, mac.getAlgorithm()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java has HmacSHA256", e);
        }
    }

    /** Ten letters that can be pronounced, or the stand-in of the id that the text spells. Empty text stays. */
    String text(String text) {
        Optional<UUID> id = text.length() == 36 ? Ids.parse(text) : Optional.empty();
        if (text.isEmpty() || id.isPresent()) {
            return id.map(known -> id(known).toString()).orElse("");
        }
        ByteBuffer hash = hash("text " + text);
        StringBuilder word = new StringBuilder();
        for (int i = 0; i < LETTERS; i++) {
            String letters = i % 3 == 1 ? "aeiou" : "bcdfghjklmnpqrstvwxz";
            word.append(letters.charAt(Short.toUnsignedInt(hash.getShort()) % letters.length()));
        }
        return word.toString();
    }

    String url(String url) {
        return url.isEmpty() ? url : "http://" + text(url) + ".invalid/";
    }

    UUID id(UUID id) {
        return id.equals(Ids.NIL) ? id : Ids.random(hash("id " + id)::getLong);
    }

    /** A small session id is a count, and tells nothing. */
    int session(int session) {
        return session >>> 16 == 0 ? session : hash("session " + session).getInt() | 1 << 16;
    }

    /** An address in 10.0.0.0/8 or 2001:db8::/32, with the same port. */
    Endpoint endpoint(Endpoint real) {
        return endpoints.computeIfAbsent(real, key -> {
            ByteBuffer hash = hash("host " + real.high() + " " + real.low());
            return Endpoints.isIpv4(real)
                    ? Endpoints.ipv4(10 << 24 | hash.getInt() >>> 8, real.port())
                    : new Endpoint(DOCUMENTATION_PREFIX, hash.getLong(), Math.max(0, real.port()));
        });
    }

    /** For a host in a message. The wildcard has a meaning, and stays. */
    String host(String host) {
        Endpoint address = Endpoints.parse((host.contains(":") ? "[" + host + "]" : host) + ":0");
        if (address == null) {
            return text(host);
        }
        return host.matches("[0.:]+") ? host : endpoint(address).toString().replaceAll("^\\[|]?:0$", "");
    }

    /** With every string and every key replaced. */
    JsonNode json(JsonNode value) {
        if (value.isObject()) {
            ObjectNode object = JsonNodeFactory.instance.objectNode();
            value.properties().forEach(entry -> object.set(text(entry.getKey()), json(entry.getValue())));
            return object;
        } else if (value.isArray()) {
            ArrayNode array = JsonNodeFactory.instance.arrayNode();
            value.forEach(element -> array.add(json(element)));
            return array;
        }
        return value.isTextual() ? new TextNode(text(value.asText())) : value;
    }

    private ByteBuffer hash(String text) {
        return ByteBuffer.wrap(mac.doFinal(text.getBytes(UTF_8)));
    }
}
