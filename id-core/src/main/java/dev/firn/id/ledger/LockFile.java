package dev.firn.id.ledger;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Arrays;

import dev.firn.id.internal.host.HostName;
import dev.firn.id.internal.text.Text;

/**
 * The lock at which the writers of a ledger file take turns, with its holder's name. A
 * writer locks all that follows the name, which others can so read on any platform.
 */
final class LockFile implements AutoCloseable {

	private static final int NAME_LENGTH = 128;

	/** Containers share directories and process ids, but not host names. */
	private static final String NAME = "process " + ProcessHandle.current().pid()
			+ HostName.find(System::getenv).map(" on "::concat).orElse("");

	private final Path path;

	private final FileChannel channel;

	private boolean held;

	LockFile(Path path) throws IOException {
		this.path = path;
		this.channel = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.READ,
				StandardOpenOption.WRITE);
	}

	/** Waits for the lock until {@code timeout} has passed since a {@code nanoTime}. */
	void acquire(long since, Duration timeout) throws IOException, InterruptedException {
		while (this.channel.tryLock(NAME_LENGTH, Long.MAX_VALUE - NAME_LENGTH, false) == null) {
			if (System.nanoTime() - since > timeout.toNanos()) {
				String holder = holder();
				throw new LedgerException("Another process has kept " + this.path + " locked for " + timeout.toMillis()
						+ " ms. Its holder " + (holder.isEmpty() ? "left no name; lslocks shows it" : "is " + holder)
						+ ". If it is suspended, resume or end it.");
			}
			Thread.sleep(1);
		}
		this.held = true;
		sign(NAME);
	}

	private String holder() throws IOException {
		ByteBuffer name = ByteBuffer.allocate(NAME_LENGTH);
		this.channel.read(name, 0);
		return Text.printable(new String(name.array(), 0, name.position(), StandardCharsets.US_ASCII).strip());
	}

	/** Pads the name, since truncating a file makes some file systems flush it. */
	private void sign(String name) throws IOException {
		byte[] padded = (name + " ".repeat(NAME_LENGTH)).getBytes(StandardCharsets.US_ASCII);
		this.channel.write(ByteBuffer.wrap(Arrays.copyOf(padded, NAME_LENGTH)), 0);
	}

	@Override
	public void close() throws IOException {
		try (this.channel) {
			if (this.held) {
				sign("");
			}
		}
	}

}
