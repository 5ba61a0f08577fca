package dev.firn.id.form;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

import dev.firn.id.internal.text.Crockford;
import dev.firn.id.internal.text.Prefix;

/**
 * Ids for URLs, such as {@code ord_4wj80w9t6jter3hq612aredpkh}, which show neither their
 * time nor their neighbours. A typing mistake or a guess is refused; a guess passes once
 * in 2<sup>64</sup> for each key. This is no authorisation. Instances are thread-safe.
 */
public final class PublicIds {

	private static final int WIDTH = 26;

	/** Prefixes may come from outside, so only so many are remembered. */
	private static final int MAX_TAGS = 1024;

	private final List<BlockCipher> ciphers = new ArrayList<>();

	private final Map<String, Long> tags = new ConcurrentHashMap<>();

	/**
	 * Creates a codec whose first key encodes, and all of whose keys decode.
	 * @throws IllegalArgumentException unless there are keys, each of 16 or 32 bytes
	 */
	public PublicIds(byte[]... keys) {
		if (keys.length == 0) {
			throw new IllegalArgumentException("There is no key. Give at least one, of 16 or 32 random bytes.");
		}
		for (byte[] key : keys) {
			if (key.length != 16 && key.length != 32) {
				throw new IllegalArgumentException("Key " + (this.ciphers.size() + 1) + " has " + key.length
						+ " bytes. Use 16 or 32 random bytes.");
			}
			this.ciphers.add(new BlockCipher(key));
		}
	}

	/**
	 * Returns the id's hidden form.
	 * @param prefix 1 to 16 lower-case letters
	 * @throws IllegalArgumentException if the prefix is not, or the id is negative
	 */
	public String encode(String prefix, long id) {
		if (id < 0) {
			throw new IllegalArgumentException("The id is negative, and no id is. Use a value of 0 or more.");
		}
		byte[] block = this.ciphers.get(0).encrypt(BlockCipher.block(id, tag(prefix)));
		long high = BlockCipher.high(block);
		long low = BlockCipher.low(block);
		int start = prefix.length() + 1;
		byte[] text = new byte[start + WIDTH];
		for (int i = 0; i < prefix.length(); i++) {
			text[i] = (byte) prefix.charAt(i);
		}
		text[start - 1] = '_';
		// Each half of the digits fits a word, but for one bit of the second half's
		// first.
		long first = high >>> 1;
		for (int i = 0; i < WIDTH / 2; i++) {
			text[start + i] = (byte) Crockford.LOWER.charAt((int) (first >>> (60 - 5 * i)) & 31);
			text[start + WIDTH / 2 + i] = (byte) Crockford.LOWER.charAt((int) (low >>> (60 - 5 * i)) & 31);
		}
		text[start + WIDTH / 2] = (byte) Crockford.LOWER.charAt((int) ((high << 4) | (low >>> 60)) & 31);
		return new String(text, StandardCharsets.ISO_8859_1);
	}

	/**
	 * Returns the id behind a hidden form, which is read as {@link Base32#decode} reads.
	 * @throws IllegalArgumentException naming the cause, and never repeating the text
	 */
	public long decode(String prefix, String text) {
		long tag = tag(prefix);
		long[] bits = Crockford.read(Prefix.strip(prefix, text), WIDTH,
				(cause) -> Prefix.refusal(prefix, WIDTH + " symbols must follow the prefix, but " + cause));
		for (BlockCipher cipher : this.ciphers) {
			byte[] block = cipher.decrypt(BlockCipher.block(bits[0], bits[1]));
			// One comparison of whole words, whose time does not tell how near a guess
			// was.
			if (BlockCipher.low(block) == tag && BlockCipher.high(block) >= 0) {
				return BlockCipher.high(block);
			}
		}
		throw Prefix.refusal(prefix, "it fails its check, so it is mistyped, forged, or made with an unknown key");
	}

	private long tag(String prefix) {
		Long known = this.tags.get(prefix);
		if (known != null) {
			return known;
		}
		Prefix.check(prefix);
		try {
			byte[] text = ("firn-public-id-1:" + prefix).getBytes(StandardCharsets.US_ASCII);
			long tag = ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(text)).getLong();
			if (this.tags.size() < MAX_TAGS) {
				this.tags.put(prefix, tag);
			}
			return tag;
		}
		catch (GeneralSecurityException ex) {
			throw new IllegalStateException("This JVM has no SHA-256.", ex);
		}
	}

}
