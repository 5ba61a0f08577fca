package com.example.worker;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

import javax.tools.ToolProvider;

import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.ApplicationContext;
import org.springframework.test.context.ActiveProfiles;
import org.springframework.test.context.bean.override.mockito.MockitoBean;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mockingDetails;

@SpringBootTest
@ActiveProfiles("named")
class NamedGeneratorTests {

	@MockitoBean
	@Qualifier("auditLog")
	SnowflakeGenerator audit;

	@TempDir
	Path directory;

	@Test
	void qualifierPicksItAndAllElseGetsTheUnnamedOne(@Autowired Tickets tickets,
			@Autowired ApplicationContext context) {
		assertThat(tickets.named().layout()).isEqualTo(IdLayout.JAVASCRIPT);
		assertThat(IdLayout.JAVASCRIPT.decode(tickets.named().nextId()).node()).isEqualTo(7);
		assertThat(tickets.unnamed()).isSameAs(context.getBean(SnowflakeGenerator.class));
		assertThat(tickets.unnamed().layout()).isEqualTo(IdLayout.DEFAULT);
	}

	@Test
	void mockReplacesOnlyTheOneThatItNames(@Autowired ApplicationContext context) {
		assertThat(context.getBeansOfType(SnowflakeGenerator.class).values()).hasSize(3)
			.filteredOn((generator) -> mockingDetails(generator).isMock())
			.containsExactly(this.audit);
	}

	@Test
	void aheadOfTimeProcessingFixesTheNamesAndNotTheSettings() throws Exception {
		String main = WorkerApplication.class.getName();
		String classes = this.directory.resolve("classes").toString();
		Path sources = this.directory.resolve("sources");
		assertThat(java("org.springframework.boot.SpringApplicationAotProcessor", main, sources.toString(),
				this.directory.resolve("resources").toString(), classes, "com.example", "worker"))
			.doesNotContain("Firn issues", "Exception");
		try (Stream<Path> files = Files.walk(sources)) {
			String[] arguments = Stream
				.concat(Stream.of("-proc:none", "-parameters", "-d", classes, "-cp", classPath()),
						files.map(Path::toString).filter((name) -> name.endsWith(".java")))
				.toArray(String[]::new);
			assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
		}
		assertThat(java("-Dspring.aot.enabled=true", main, "--firn.generators.tickets.layout.epoch=2024-01-01"))
			.contains("Starting AOT-processed", "Generator 'auditLog'",
					"has the layout 41/5/7 from 2024-01-01T00:00:00Z, and other ids 41/10/12");
		assertThat(java("-Dspring.aot.enabled=true", main, "--firn.generators.late.namespace=late"))
			.contains("FAILED TO START", "names [auditLog, late, tickets], but named [auditLog, tickets]");
	}

	/** Runs a second JVM to its end, and returns what it printed. */
	private String java(String... arguments) throws Exception {
		List<String> command = new ArrayList<>(
				List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-XX:TieredStopAtLevel=1",
						"-Dspring.profiles.active=named", "-cp", classPath()));
		command.addAll(List.of(arguments));
		Path log = Files.createTempFile(this.directory, "jvm", ".log");
		Process process = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
		try {
			assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
			return Files.readString(log);
		}
		finally {
			process.destroyForcibly();
		}
	}

	private String classPath() {
		return this.directory.resolve("classes") + File.pathSeparator + System.getProperty("java.class.path");
	}

}
