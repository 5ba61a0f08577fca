package dev.firn.id.benchmarks.drill;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

import dev.firn.id.servers.Child;

/**
 * A {@link Node} with a wall clock of its own, seen from the drill. Each method returns
 * once it has had its effect.
 */
final class NodeProcess implements AutoCloseable {

	private static final long PATIENCE_SECONDS = 120;

	private static final long CLOCK_TOLERANCE = 50;

	private static final int KILLED = 128 + 9;

	private final Path clockFile;

	private final Path log;

	private final Process process;

	private final Child child;

	private volatile Report report = Report.NONE;

	private long clockOffset;

	/**
	 * Starts the JVM, but not yet its generator.
	 * @param listener is given each report with the one before it
	 */
	NodeProcess(Path idDirectory, long clockOffset, List<String> arguments, BiConsumer<Report, Report> listener)
			throws IOException {
		this(System.getProperty("java.class.path"), Path.of("nodes.log"), idDirectory, clockOffset, arguments,
				listener);
	}

	/** Starts the JVM with a class path and a log of its own. */
	NodeProcess(String classPath, Path log, Path idDirectory, long clockOffset, List<String> arguments,
			BiConsumer<Report, Report> listener) throws IOException {
		this.log = log;
		this.clockFile = Files.createTempFile(idDirectory, "clock", "");
		writeClock(clockOffset);
		List<String> command = new ArrayList<>();
		if (System.getProperty("user.name").equals("root")) {
			// Root writes to a read-only directory unless it gives this capability up.
			command.addAll(List.of("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"));
		}
		command.addAll(Child.java("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx64m", "-cp",
				classPath, Node.class.getName(), idDirectory.toString()));
		command.addAll(arguments);
		ProcessBuilder builder = new ProcessBuilder(command).redirectError(Redirect.appendTo(log.toFile()));
		// The library is loaded directly, because the faketime command would stand
		// between the drill and its signals.
		this.child = new Child(builder,
				Map.of("LD_PRELOAD", "/usr/$LIB/faketime/libfaketimeMT.so.1", "FAKETIME_TIMESTAMP_FILE",
						this.clockFile.toString(), "FAKETIME_CACHE_DURATION", "0", "FAKETIME_DONT_FAKE_MONOTONIC", "1",
						"FAKETIME_FORCE_MONOTONIC_FIX", "0", "NO_FAKE_STAT", "1"),
				log);
		this.process = this.child.process();
		Thread reader = new Thread(() -> listen(listener));
		reader.setDaemon(true);
		reader.start();
	}

	private void listen(BiConsumer<Report, Report> listener) {
		try (BufferedReader lines = this.process.inputReader(StandardCharsets.UTF_8)) {
			for (String line = lines.readLine(); line != null; line = lines.readLine()) {
				Report next = Report.parse(line);
				listener.accept(this.report, next);
				this.report = next;
			}
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	Report report() {
		return this.report;
	}

	long clockOffset() {
		return this.clockOffset;
	}

	void startGenerator() throws IOException, InterruptedException {
		awaitClock();
		this.process.getOutputStream().write('\n');
		this.process.getOutputStream().flush();
	}

	void stepClock(long millis) throws IOException, InterruptedException {
		writeClock(this.clockOffset + millis);
		awaitClock();
	}

	private void writeClock(long offset) throws IOException {
		this.clockOffset = offset;
		Path draft = Files.writeString(Path.of(this.clockFile + ".new"),
				String.format(Locale.ROOT, "%+.3f\n", offset / 1000.0));
		Files.move(draft, this.clockFile, StandardCopyOption.ATOMIC_MOVE);
	}

	void awaitClock() throws InterruptedException {
		await("set its clock off by " + this.clockOffset + " ms (is libfaketime installed?)",
				(now) -> Math.abs(now.clock() - Report.readClock() - this.clockOffset) < CLOCK_TOLERANCE);
	}

	void awaitIds() throws InterruptedException {
		long before = this.report.ids();
		await("issue ids", (now) -> now.ids() > before);
	}

	void await(String what, Predicate<Report> condition) throws InterruptedException {
		long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
		while (!condition.test(this.report)) {
			require(this.process.isAlive() && System.nanoTime() < deadline, what);
			Thread.sleep(10);
		}
	}

	void signal(String name) throws IOException, InterruptedException {
		require(new ProcessBuilder("sh", "-c", "kill -" + name + " " + this.process.pid()).start().waitFor() == 0,
				"get SIG" + name);
	}

	void kill() throws InterruptedException {
		close();
		require(this.process.waitFor() == KILLED, "die of SIGKILL");
	}

	void stop() throws IOException, InterruptedException {
		this.process.getOutputStream().close();
		require(this.process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS) && this.process.exitValue() == 0,
				"stop cleanly");
		close();
	}

	private void require(boolean done, String what) {
		if (!done) {
			throw new IllegalStateException("Process " + this.process.pid() + " did not " + what + ". It last said "
					+ this.report + ". See " + this.log.toAbsolutePath() + ".");
		}
	}

	@Override
	public void close() {
		this.child.kill();
	}

}
