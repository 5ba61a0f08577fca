package dev.firn.id.form;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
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

	private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

	private final SecretKeySpec key;

	private final AtomicReferenceArray<@Nullable Cipher> idle = new AtomicReferenceArray<>(SLOTS * STRIDE);

	BlockCipher(byte[] key) {
		this.key = new SecretKeySpec(key, "AES");
	}

	static byte[] block(long high, long low) {
		byte[] block = new byte[16];
		WORDS.set(block, 0, high);
		WORDS.set(block, 8, low);
		return block;
	}

	static long high(byte[] block) {
		return (long) WORDS.get(block, 0);
	}

	static long low(byte[] block) {
		return (long) WORDS.get(block, 8);
	}

	byte[] encrypt(byte[] block) {
		return apply(Cipher.ENCRYPT_MODE, block);
	}

	byte[] decrypt(byte[] block) {
		return apply(Cipher.DECRYPT_MODE, block);
	}

	// With exactly one block there is nothing to chain, and equal ids must look equal.
	@SuppressWarnings("InsecureCryptoUsage")
	private byte[] apply(int mode, byte[] block) {
		int slot = (int) (Thread.currentThread().getId() % SLOTS) * STRIDE + mode;
		try {
			Cipher cipher = this.idle.getAndSet(slot, null);
			if (cipher == null) {
				cipher = Cipher.getInstance("AES/ECB/NoPadding");
				cipher.init(mode, this.key);
			}
			byte[] out = new byte[16];
			cipher.doFinal(block, 0, 16, out);
			this.idle.setRelease(slot, cipher);
			return out;
		}
		catch (GeneralSecurityException ex) {
			throw new IllegalStateException("This JVM cannot run AES with such a key.", ex);
		}
	}

}
