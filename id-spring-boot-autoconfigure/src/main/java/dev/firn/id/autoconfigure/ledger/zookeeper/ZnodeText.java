package dev.firn.id.autoconfigure.ledger.zookeeper;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.zip.GZIPInputStream;

import org.apache.curator.framework.CuratorFramework;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/**
 * Writes znodes as plain text whatever the client's compression, and also reads those
 * that an older release let its client compress.
 */
final class ZnodeText {

	/** Longer than any record. */
	private static final int MAX_INFLATED = 4_096;

	private final CuratorFramework client;

	private final boolean compresses;

	ZnodeText(CuratorFramework client) {
		this.client = client;
		this.compresses = compresses(client);
	}

	private static boolean compresses(CuratorFramework client) {
		try {
			return client.compressionEnabled();
		}
		catch (NoSuchMethodError ex) {
			// An older Curator has neither the setting nor the methods that undo it.
			return false;
		}
	}

	void create(String path, String value) throws Exception {
		(this.compresses ? this.client.create().uncompressed().creatingParentsIfNeeded()
				: this.client.create().creatingParentsIfNeeded())
			.forPath(path, value.getBytes(StandardCharsets.US_ASCII));
	}

	Stat set(String path, int version, String value) throws Exception {
		return (this.compresses ? this.client.setData().uncompressed().withVersion(version)
				: this.client.setData().withVersion(version))
			.forPath(path, value.getBytes(StandardCharsets.US_ASCII));
	}

	String get(String path, Stat stat) throws Exception {
		return decode(path, (this.compresses ? this.client.getData().undecompressed().storingStatIn(stat)
				: this.client.getData().storingStatIn(stat))
			.forPath(path));
	}

	/** Bytes that nothing decompresses come back as they are, for the parser to quote. */
	String decode(String path, byte @Nullable [] data) throws Exception {
		if (data == null) {
			return "";
		}
		String plain = new String(data, StandardCharsets.US_ASCII);
		if (plain.startsWith("v1 ")) {
			return plain;
		}
		if (this.compresses) {
			try {
				// The client's provider can be reached only by reading through it.
				return new String(this.client.getData().forPath(path), StandardCharsets.US_ASCII);
			}
			catch (IOException | RuntimeException ex) {
				// Written through a client with other settings.
			}
		}
		try (InputStream inflated = new GZIPInputStream(new ByteArrayInputStream(data))) {
			return new String(inflated.readNBytes(MAX_INFLATED), StandardCharsets.US_ASCII);
		}
		catch (IOException ex) {
			return plain;
		}
	}

}
