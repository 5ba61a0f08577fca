package dev.firn.id.servers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A process that logs to a file, and ends with this JVM at the latest. */
public final class Child implements AutoCloseable {

	private static final Duration PATIENCE = Duration.ofMinutes(3);

	private final Process process;

	private final Path log;

	private final Thread atExit = new Thread(this::stop);

	/** Runs in the log's directory, and sends both streams there. */
	public Child(List<String> command, Map<String, String> environment, Path log) {
		this(new ProcessBuilder(command).directory(log.getParent().toFile())
			.redirectErrorStream(true)
			.redirectOutput(log.toFile()), environment, log);
	}

	/** Leaves the directory and the streams as the builder has them. */
	public Child(ProcessBuilder builder, Map<String, String> environment, Path log) {
		this.log = log;
		builder.environment().putAll(environment);
		try {
			this.process = builder.start();
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
		Runtime.getRuntime().addShutdownHook(this.atExit);
	}

	/** Returns the start of a command that runs this JVM's program, to be added to. */
	public static List<String> java(String... arguments) {
		List<String> command = new ArrayList<>(
				List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
		command.addAll(List.of(arguments));
		return command;
	}

	public Process process() {
		return this.process;
	}

	/** As {@code kill -9} does, which leaves the streams open for a reader to finish. */
	public void kill() {
		this.process.toHandle().destroyForcibly();
		this.process.onExit().join();
		Runtime.getRuntime().removeShutdownHook(this.atExit);
		removeFaketimeFiles();
	}

	/** libfaketime leaves these, which would trip up the next process with this id. */
	private void removeFaketimeFiles() {
		for (String prefix : List.of("faketime_shm_", "sem.faketime_sem_")) {
			Path.of("/dev/shm", prefix + pid()).toFile().delete();
		}
	}

	public static String program(String name) {
		return Programs.find(name).orElseThrow(() -> new IllegalStateException("Install " + name + ".")).toString();
	}

	/** Returns a new directory under target, where logs outlive the run. */
	public static Path directory(String name) {
		try {
			Path parent = Files.createDirectories(Path.of("target/drills").toAbsolutePath());
			return Files.createTempDirectory(parent, name + "-");
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	/** Waits for a condition, and fails with the log if the process ends first. */
	public void await(String what, BooleanSupplier condition) {
		long deadline = System.nanoTime() + PATIENCE.toNanos();
		while (!condition.getAsBoolean()) {
			if (!this.process.isAlive() || System.nanoTime() - deadline > 0) {
				throw new IllegalStateException("Gave up waiting for " + what + ". From " + this.log + ":\n" + log());
			}
			LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
		}
	}

	public String log() {
		try {
			return Files.readString(this.log);
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	public void signal(String name) {
		Programs.shell("kill -s " + name + " " + this.process.pid());
		this.process.onExit().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
	}

	public long pid() {
		return this.process.pid();
	}

	@Override
	public void close() {
		stop();
		Runtime.getRuntime().removeShutdownHook(this.atExit);
	}

	private void stop() {
		this.process.destroy();
		this.process.onExit().completeOnTimeout(this.process, 20, TimeUnit.SECONDS).join();
		this.process.destroyForcibly().onExit().join();
		removeFaketimeFiles();
	}

}
