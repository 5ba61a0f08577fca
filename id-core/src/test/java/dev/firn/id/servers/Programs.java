package dev.firn.id.servers;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Finds and runs the programs installed on this machine. */
public final class Programs {

	static final boolean ROOT = "root".equals(System.getProperty("user.name"));

	private static final Set<Integer> givenPorts = ConcurrentHashMap.newKeySet();

	private Programs() {
	}

	/** Looks on the PATH, and where Debian puts servers. */
	public static Optional<Path> find(String name) {
		return Stream
			.concat(Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator)),
					Stream.of("/usr/sbin", "/sbin"))
			.map((directory) -> Path.of(directory, name))
			.filter(Files::isExecutable)
			.findFirst();
	}

	static String path(String name) {
		return find(name).orElseThrow(() -> new IllegalStateException(name + " is not installed")).toString();
	}

	/** Runs a line as an operator would type it, and returns what it printed. */
	public static String shell(String line) {
		return run(List.of("sh", "-ec", line));
	}

	/** Returns what the command printed, and throws if it failed. */
	public static String run(List<String> command) {
		try {
			Path output = Files.createTempFile("firn-output", ".txt");
			try {
				Process process = launch(command, output);
				if (!process.waitFor(3, TimeUnit.MINUTES)) {
					process.destroyForcibly().waitFor();
				}
				String printed = new String(Files.readAllBytes(output), StandardCharsets.UTF_8).strip();
				if (process.exitValue() != 0) {
					throw new IllegalStateException(command + " ended with " + process.exitValue() + ": " + printed);
				}
				return printed;
			}
			finally {
				Files.delete(output);
			}
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
		catch (InterruptedException ex) {
			Thread.currentThread().interrupt();
			throw new IllegalStateException(ex);
		}
	}

	static Process launch(List<String> command, Path output) throws IOException {
		// Another user may not be allowed into our working directory.
		Process process = new ProcessBuilder(command).directory(new File("/"))
			.redirectErrorStream(true)
			.redirectOutput(ProcessBuilder.Redirect.appendTo(output.toFile()))
			.start();
		process.getOutputStream().close();
		return process;
	}

	static void signal(String signal, List<ProcessHandle> processes) {
		List<String> command = new ArrayList<>(List.of("sh", "-c", "kill -s " + signal + " \"$@\"", "kill"));
		processes.forEach((process) -> command.add(Long.toString(process.pid())));
		if (!processes.isEmpty()) {
			run(command);
		}
	}

	/**
	 * Returns a loopback port that was free a moment ago, and never the same one twice.
	 * It is below the ports that the system hands out unasked, which any connection could
	 * take while a server starts or restarts.
	 */
	public static int freePort() {
		return ThreadLocalRandom.current()
			.ints(1_000, 20_000, 27_000)
			.filter((port) -> givenPorts.add(port) && isFree(port))
			.findFirst()
			.orElseThrow(() -> new IllegalStateException("No free port was found"));
	}

	private static boolean isFree(int port) {
		try {
			new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
			return true;
		}
		catch (BindException ex) {
			return false;
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

}
