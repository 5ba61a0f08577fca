package com.example.library;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import static org.assertj.core.api.Assertions.assertThat;

class AotTests {

	@TempDir
	Path directory;

	@Test
	void typedIdsWorkInTheProcessedApplication() throws Exception {
		String main = LibraryApplication.class.getName();
		// Spring Data 4 generates repositories, and must be told the dialect for that.
		run("java", "org.springframework.boot.SpringApplicationAotProcessor", main, "sources", "resources", "classes",
				"com.example", "library", "--spring.data.jdbc.dialect=h2");
		try (Stream<Path> files = Files.walk(this.directory.resolve("sources"))) {
			Stream<String> sources = files.map(Path::toString).filter((name) -> name.endsWith(".java"));
			run("javac", Stream.concat(Stream.of("-proc:none", "-parameters", "-d", "classes"), sources)
				.toArray(String[]::new));
		}
		assertThat(run("java", "-Dspring.aot.enabled=true", main, "--enrol")).contains("Starting AOT-processed",
				"[MemberId[value=2]] [Member[id=MemberId[value=2], sponsor=MemberId[value=1]]]");
	}

	private String run(String tool, String... arguments) throws Exception {
		String quick = (tool.equals("javac") ? "-J" : "") + "-XX:TieredStopAtLevel=1";
		ProcessBuilder command = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", tool).toString(),
				quick, "-cp", "classes" + File.pathSeparator + System.getProperty("java.class.path"));
		command.command().addAll(List.of(arguments));
		Path log = this.directory.resolve("log");
		Process process = command.directory(this.directory.toFile())
			.redirectErrorStream(true)
			.redirectOutput(log.toFile())
			.start();
		try {
			assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
			assertThat(process.exitValue()).as(Files.readString(log)).isZero();
			return Files.readString(log);
		}
		finally {
			process.destroyForcibly();
		}
	}

}
