package dev.firn.id.ledger;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;

import dev.firn.id.servers.Programs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class FileLockingTests {

	private static final Namespace NAMESPACE = new Namespace("default");

	@TempDir
	Path directory;

	@Test
	void twoClassLoadersAndAThirdProcessLoseNoUpdate(@TempDir Path elsewhere) throws Exception {
		Ledger ledger = new FileLedger(this.directory);
		ledger.compareAndSet(NAMESPACE, NodeRecord.ABSENT, LedgerContract.record(7, 1));
		Path link = Files.createSymbolicLink(elsewhere.resolve("link"), this.directory);
		URL[] classPath = { location(FileLedger.class), location(Counter.class) };
		Process third = launch(Counter.class);
		try (URLClassLoader loader = new URLClassLoader(classPath, ClassLoader.getPlatformClassLoader())) {
			Runnable copy = (Runnable) loader.loadClass(Counter.class.getName())
				.getConstructor(Path.class)
				.newInstance(link);
			assertThat(copy.getClass()).isNotEqualTo(Counter.class);
			List<Runnable> counters = List.of(new Counter(this.directory), new Counter(this.directory), copy);
			LedgerContract.atOnce(counters.size(), (i) -> {
				counters.get(i).run();
				return i;
			});
			assertThat(third.waitFor()).isZero();
		}
		finally {
			third.destroyForcibly().waitFor();
		}
		assertThat(ledger.record(NAMESPACE, 7).orElseThrow().version()).isEqualTo(1 + 4 * Counter.STEPS);
	}

	@Test
	void aProcessThatKeepsTheLockCausesAnErrorUntilItDies() throws Exception {
		Ledger ledger = new FileLedger(this.directory, Duration.ofMillis(50));
		Process holder = launch(LockHolder.class);
		try {
			assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger.recordLayout(NAMESPACE, "a"))
				.withMessageContaining("firn-default.lock locked for 50 ms");
			assertThat(ledger.layout(NAMESPACE)).isEmpty();
		}
		finally {
			holder.destroyForcibly().waitFor();
		}
		assertThat(ledger.recordLayout(NAMESPACE, "b")).isEqualTo("b");
	}

	@Test
	@Timeout(60)
	void aStuckWriterIsNamed() throws Exception {
		Ledger ledger = new FileLedger(this.directory, Duration.ofMillis(50));
		ledger.compareAndSet(NAMESPACE, NodeRecord.ABSENT, LedgerContract.record(7, 1));
		Path lock = this.directory.resolve("firn-default.lock");
		assertThat(lock).content().isBlank();
		// Opening a pipe that nobody reads stops the writer while it has the lock.
		Programs.run(List.of("mkfifo", this.directory.resolve("firn-default.next").toString()));
		Process writer = launch(Counter.class);
		try {
			while (writer.isAlive() && Files.readString(lock).isBlank()) {
				Thread.sleep(10);
			}
			assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger.recordLayout(NAMESPACE, "a"))
				.withMessageContainingAll(lock.toString(), "Its holder is process " + writer.pid());

		}
		finally {
			writer.destroyForcibly().waitFor();
		}

	}

	private Process launch(Class<?> main) throws IOException {
		Process process = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-cp",
				System.getProperty("java.class.path"), main.getName(), this.directory.toString())
			.redirectErrorStream(true)
			.start();
		assertThat(process.inputReader(StandardCharsets.UTF_8).lines().anyMatch("ready"::equals)).isTrue();
		return process;
	}

	private static URL location(Class<?> type) {
		return type.getProtectionDomain().getCodeSource().getLocation();
	}

	/** Counts in the version of number 7, so that a lost update shows in the total. */
	public record Counter(Path directory) implements Runnable {

		static final int STEPS = 100;

		public static void main(String[] args) {
			System.out.println("ready");
			new Counter(Path.of(args[0])).run();
		}

		@Override
		public void run() {
			Ledger ledger = new FileLedger(this.directory, Duration.ofMinutes(1));
			Namespace namespace = new Namespace("default");
			for (int done = 0; done < STEPS;) {
				long version = ledger.record(namespace, 7).orElseThrow().version();
				if (ledger.compareAndSet(namespace, version, new NodeRecord(7, version + 1, 0, "", null, 0, false))) {
					done++;
				}
			}
		}

	}

	/** Stands for a node that was suspended in the middle of a write. */
	static final class LockHolder {

		public static void main(String[] args) throws IOException {
			try (FileChannel channel = FileChannel.open(Path.of(args[0], "firn-default.lock"),
					StandardOpenOption.CREATE, StandardOpenOption.WRITE); FileLock lock = channel.lock()) {
				System.out.println("ready");
				System.in.readAllBytes();
			}
		}

	}

}
