package dev.firn.drill;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

import dev.firn.drill.Address.Reply;
import dev.firn.id.servers.Child;
import dev.firn.id.servers.Programs;

/** The sample's jar, in a process and a working directory of its own. */
final class Node implements AutoCloseable {

	static final String JAR = Path.of("target/id-sample-app.jar").toAbsolutePath().toString();

	private final Path directory;

	private final Address address;

	private final List<String> settings = new ArrayList<>();

	private final Map<String, String> environment = new HashMap<>();

	private List<String> launcher = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar", JAR);

	private Child child;

	private int starts;

	Node(String name) {
		this(name, Programs.freePort());
	}

	Node(String name, int port) {
		this.directory = Child.directory(name);
		this.address = new Address(port);
		with("server.address=127.0.0.1", "server.port=" + port);
	}

	Node with(String... settings) {
		List.of(settings).forEach((setting) -> this.settings.add("--" + setting));
		return this;
	}

	Node on(String url, String user, String password) {
		return with("spring.datasource.url=" + url, "spring.datasource.username=" + user,
				"spring.datasource.password=" + password);
	}

	Node launchedBy(String... jvmArguments) {
		this.launcher = List.of(jvmArguments);
		return this;
	}

	/** Adds a bean from the drills' own classes, which the jar does not have. */
	Node launchedWith(Class<?> bean, String... jvmOptions) {
		return launchedBy(
				Stream
					.concat(Stream.of(jvmOptions),
							Stream.of("-cp", JAR, "-Dloader.path=" + Path.of("target/test-classes").toAbsolutePath(),
									"org.springframework.boot.loader.launch.PropertiesLauncher"))
					.toArray(String[]::new))
			.with("spring.main.sources=" + bean.getName());
	}

	/** Runs the node under libfaketime, which {@link #setClockBack} needs. */
	Node withMovableClock() {
		this.environment.putAll(Map.of("LD_PRELOAD", libfaketime(), "FAKETIME_TIMESTAMP_FILE",
				this.directory.resolve("clock").toString(), "FAKETIME_CACHE_DURATION", "1",
				"FAKETIME_DONT_FAKE_MONOTONIC", "1", "FAKETIME_FORCE_MONOTONIC_FIX", "0"));
		setClockBack(Duration.ZERO);
		return this;
	}

	/** The faketime command fixes its offset for good; its library can follow a file. */
	private static String libfaketime() {
		// Debian keeps it one level down, under the name of the architecture.
		return Stream
			.concat(Stream.of("/usr/local/lib", "/usr/lib64", "/usr/lib").map(File::new),
					Stream.of(new File("/usr/lib").listFiles()))
			.map((directory) -> new File(directory, "faketime/libfaketimeMT.so.1"))
			.filter(File::exists)
			.findFirst()
			.orElseThrow(() -> new IllegalStateException("Install faketime."))
			.toString();
	}

	/** Sets how far the wall clock is behind the true time, within two seconds. */
	void setClockBack(Duration behind) {
		try {
			Files.move(Files.writeString(this.directory.resolve("clock.new"), "%+d\n".formatted(-behind.toSeconds())),
					this.directory.resolve("clock"), StandardCopyOption.ATOMIC_MOVE);
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	Node launch() {
		List<String> command = Child.java();
		command.addAll(this.launcher);
		command.addAll(this.settings);
		this.child = new Child(command, this.environment, this.directory.resolve("start-" + ++this.starts + ".log"));
		return this;
	}

	/** Holds the clock until the generator starts, however long that takes. */
	void launchWithClockHeldAt(Instant time) {
		launch().child.await("the generator", () -> {
			setClockBack(Duration.between(time, Instant.now()));
			return log().contains("node number");
		});
	}

	Node ready() {
		// The log first: until then, whatever answers on this port is not this node.
		this.child.await("the start", () -> log().contains("Started SampleApplication"));
		this.child.await("readiness", () -> readiness().status() == 200);
		return this;
	}

	/** Returns the first answer of the health component that meets the condition. */
	Reply awaitHealth(String what, Predicate<Reply> condition) {
		Reply[] last = new Reply[1];
		this.child.await(what, () -> {
			last[0] = health();
			return condition.test(last[0]);
		});
		return last[0];
	}

	Reply health() {
		return this.address.get("/actuator/health/firn");
	}

	Reply readiness() {
		return this.address.get("/actuator/health/readiness");
	}

	Address address() {
		return this.address;
	}

	String log() {
		return this.child.log();
	}

	void freeze() {
		Programs.shell("kill -s STOP " + this.child.pid());
	}

	void thaw() {
		Programs.shell("kill -s CONT " + this.child.pid());
	}

	void kill() {
		this.child.signal("KILL");
		close();
	}

	@Override
	public void close() {
		if (this.child != null) {
			this.child.close();
			this.child = null;
		}
	}

}
