import dev.vwip.metadata.MetaSystem;
import dev.vwip.rules.Rule;
import dev.vwip.schema.check.DefaultEncoder;
import dev.vwip.table.json.TypedDefaults;

/**
 * Entity schemas, packet captures, bubbles, participants and load tests for MXP virtual worlds. To join or run a
 * bubble, start with {@link dev.vwip.net.Network}.
 *
 * @uses MetaSystem in the jars that {@link dev.vwip.metadata.Plugins} loads
 * @uses Rule in the jars that {@link dev.vwip.rules.Plugin} loads
 */
module dev.vwip {
    exports dev.vwip.asset;
    exports dev.vwip.blat;
    exports dev.vwip.bubble;
    exports dev.vwip.capture;
    exports dev.vwip.diagnostic;
    exports dev.vwip.io;
    exports dev.vwip.load;
    exports dev.vwip.metadata;
    exports dev.vwip.net;
    exports dev.vwip.participant;
    exports dev.vwip.replay;
    exports dev.vwip.rules;
    exports dev.vwip.schema;
    exports dev.vwip.script;
    exports dev.vwip.simulation;
    exports dev.vwip.store;
    exports dev.vwip.table;
    exports dev.vwip.transport;
    exports dev.vwip.users;
    exports dev.vwip.wire;
    exports dev.vwip.world;

    opens dev.vwip.schema.syntax to
            org.glassfish.jaxb.runtime;

    uses MetaSystem;
    uses Rule;
    uses DefaultEncoder;

    provides DefaultEncoder with
            TypedDefaults;

    requires transitive com.fasterxml.jackson.databind;
    requires transitive org.jspecify;
    requires HdrHistogram;
    requires io.netty.buffer;
    requires io.netty.codec;
    requires io.netty.codec.classes.quic;
    requires io.netty.codec.http;
    requires io.netty.common;
    requires io.netty.handler;
    requires io.netty.transport;
    requires io.netty.transport.classes.epoll;
    requires io.netty.transport.unix.common;
    requires io.prometheus.metrics.core;
    requires io.prometheus.metrics.instrumentation.jvm;
    requires io.prometheus.metrics.model;
    requires io.prometheus.writer.text;
    requires it.unimi.dsi.fastutil.core;
    requires jakarta.xml.bind;
    requires java.desktop;
    requires java.net.http;
    requires java.sql;
    requires org.apache.commons.compress;
    requires org.apache.commons.csv;
    requires org.apache.commons.io;
    requires org.glassfish.jaxb.runtime;
    requires org.joml;
    requires org.objectweb.asm;
    requires org.tukaani.xz;
    requires org.xerial.sqlitejdbc;
    requires org.yaml.snakeyaml;

    // Other modules use these when they are there, and nothing else would resolve them.
    requires com.github.luben.zstd_jni;
    requires io.netty.codec.quic.linux.aarch_64;
    requires io.netty.codec.quic.linux.x86_64;
    requires io.netty.codec.quic.osx.aarch_64;
    requires io.netty.codec.quic.osx.x86_64;
    requires io.netty.codec.quic.windows.x86_64;
    requires io.netty.transport.epoll.linux.aarch_64;
    requires io.netty.transport.epoll.linux.x86_64;
    requires jdk.management;
    requires jdk.unsupported;

    // Only ModelImporter needs Assimp.
    requires static org.lwjgl.assimp;
}
