package com.example.shop;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

import com.jayway.jsonpath.JsonPath;

import org.springframework.web.client.RestClient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

/** A second JVM on this one's class path, less the tests. */
final class Jvm implements AutoCloseable {

	private static final Duration PATIENCE = Duration.ofMinutes(5);

	private static final Pattern READY = Pattern.compile("(?s)Tomcat started on port (\\d+).*?Started ShopApplication");

	private final Path log;

	private final Process process;

	Jvm(Path directory, Path firstOnClassPath, String... arguments) throws IOException {
		List<String> command = new ArrayList<>(
				List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-XX:TieredStopAtLevel=1",
						"-XX:+UseSerialGC", "-cp", firstOnClassPath + File.pathSeparator + classPath()));
		command.addAll(List.of(arguments));
		this.log = Files.createTempFile(directory, "jvm", ".log");
		this.process = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(this.log.toFile()).start();
	}

	static String classPath() {
		return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
			.filter((entry) -> !entry.endsWith("test-classes"))
			.collect(Collectors.joining(File.pathSeparator));
	}

	void awaitSuccess() throws Exception {
		assertThat(this.process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
		assertThat(this.process.exitValue()).as(output()).isZero();
	}

	/** Waits for the application's nth start, and returns the id of a new order. */
	long orderAfterStart(int nth) throws IOException {
		await().atMost(PATIENCE)
			.until(() -> ports().size() >= nth || !this.process.isAlive()
					|| output().matches("(?s).*(FAILED TO START|Application run failed).*"));
		assertThat(ports()).as(output()).hasSize(nth);
		return Long.parseLong(JsonPath.read(post("/orders"), "$.id"));
	}

	/** Calls the application that started last. */
	String post(String path) throws IOException {
		return RestClient.create()
			.post()
			.uri("http://localhost:" + ports().get(ports().size() - 1) + path)
			.retrieve()
			.body(String.class);
	}

	String output() throws IOException {
		return Files.readString(this.log);
	}

	private List<String> ports() throws IOException {
		return READY.matcher(output()).results().map((match) -> match.group(1)).toList();
	}

	@Override
	public void close() {
		this.process.destroyForcibly().onExit().join();
	}

}
