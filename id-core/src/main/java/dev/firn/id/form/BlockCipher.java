package dev.firn.id.form;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.concurrent.atomic.AtomicReferenceArray;

import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;

import org.jspecify.annotations.Nullable;

/**
 * AES on one block, for any number of threads. A {@link Cipher} is costly to make and not
 * thread-safe, so a thread borrows one from a slot, or makes one if the slot is empty. A
 * lock would serialise callers, and a thread-local is new for each virtual thread.
 */
final class BlockCipher {

	private static final int SLOTS = 64;

	/** Keeps each slot on a cache line of its own. */
	private static final int STRIDE = 32;

	private final SecretKeySpec key;

	private final AtomicReferenceArray<@Nullable Cipher> idle = new AtomicReferenceArray<>(SLOTS * STRIDE);

	BlockCipher(byte[] key) {
		this.key = new SecretKeySpec(key, "AES");
	}

	ByteBuffer encrypt(long high, long low) {
		return apply(Cipher.ENCRYPT_MODE, high, low);
	}

	ByteBuffer decrypt(long high, long low) {
		return apply(Cipher.DECRYPT_MODE, high, low);
	}

	// With exactly one block there is nothing to chain, and equal ids must look equal.
	@SuppressWarnings("InsecureCryptoUsage")
	private ByteBuffer apply(int mode, long high, long low) {
		int slot = (int) (Thread.currentThread().getId() % SLOTS) * STRIDE + mode;
		try {
			Cipher cipher = this.idle.getAndSet(slot, null);
			if (cipher == null) {
				cipher = Cipher.getInstance("AES/ECB/NoPadding");
				cipher.init(mode, this.key);
			}
			byte[] out = new byte[16];
			cipher.doFinal(ByteBuffer.allocate(16).putLong(high).putLong(low).array(), 0, 16, out);
			this.idle.setRelease(slot, cipher);
			return ByteBuffer.wrap(out);
		}
		catch (GeneralSecurityException ex) {
			throw new IllegalStateException("This JVM cannot run AES with such a key.", ex);
		}
	}

}
