package com.example.forms;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import javax.tools.ToolProvider;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import org.springframework.http.MediaType;
import org.springframework.web.client.RestClient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

class AotTests {

	private static final String MAIN = FormsApplication.class.getName();

	/** The database is another application's subject, and takes most of a start. */
	private static final List<String> WEB_ONLY = List.of("--firn.enabled=false", "--springdoc.api-docs.enabled=false",
			"--server.address=127.0.0.1", "--server.port=0",
			"--spring.autoconfigure.exclude=org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration,"
					+ "org.springframework.boot.autoconfigure.data.rest.RepositoryRestMvcAutoConfiguration,"
					+ "org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration,"
					+ "org.springframework.boot.data.rest.autoconfigure.DataRestAutoConfiguration");

	@TempDir
	private Path out;

	@Test
	void anApplicationIsBuiltWithNoKeyAndRunsWithOne() throws Exception {
		Process build = java("org.springframework.boot.SpringApplicationAotProcessor", MAIN, this.out + "/sources",
				this.out + "/classes", this.out + "/classes", "com.example", "forms");
		try {
			assertThat(build.waitFor(5, TimeUnit.MINUTES) && build.exitValue() == 0).as(log()).isTrue();
		}
		finally {
			build.destroyForcibly();
		}
		try (Stream<Path> sources = Files.walk(this.out.resolve("sources"))) {
			String[] javac = Stream
				.concat(Stream.of("-proc:none", "-d", this.out + "/classes", "-cp", classPath()),
						sources.filter(Files::isRegularFile).map(Path::toString))
				.toArray(String[]::new);
			assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, javac)).isZero();
		}
		Process server = java("-Dspring.aot.enabled=true", MAIN, "--firn.public-id.keys=" + Vectors.KEY);
		try {
			await().atMost(Duration.ofMinutes(5)).until(() -> !server.isAlive() || log().contains("Started Forms"));
			Matcher port = Pattern.compile("(?s)Starting AOT-processed.*started on port (\\d+)").matcher(log());
			assertThat(port.find()).as(log()).isTrue();
			RestClient client = RestClient.create("http://127.0.0.1:" + port.group(1) + "/orders/");
			assertThat(client.get().uri(Vectors.ORDER).retrieve().body(String.class)).isEqualTo(Vectors.ORDER);
			assertThat(client.post()
				.uri("id")
				.contentType(MediaType.APPLICATION_JSON)
				.body('"' + Vectors.ORDER + '"')
				.retrieve()
				.body(String.class)).isEqualTo('"' + Vectors.ORDER + '"');
		}
		finally {
			server.destroyForcibly().onExit().join();
		}
	}

	private Process java(String... arguments) throws Exception {
		List<String> jvm = List.of(System.getProperty("java.home") + "/bin/java", "-XX:TieredStopAtLevel=1",
				"-XX:+UseSerialGC", "-cp", classPath());
		return new ProcessBuilder(Stream.of(jvm, List.of(arguments), WEB_ONLY).flatMap(List::stream).toList())
			.redirectErrorStream(true)
			.redirectOutput(this.out.resolve("log").toFile())
			.start();
	}

	/** Without the tests, whose configuration has keys. */
	private String classPath() {
		return this.out.resolve("classes") + File.pathSeparator
				+ System.getProperty("java.class.path").replace("test-classes", "no-test-classes");
	}

	private String log() throws Exception {
		return Files.readString(this.out.resolve("log"));
	}

}
