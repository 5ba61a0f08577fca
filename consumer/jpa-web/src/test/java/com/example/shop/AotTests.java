package com.example.shop;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

import javax.tools.ToolProvider;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import static org.assertj.core.api.Assertions.assertThat;

class AotTests {

	private static final String NO_DEVTOOLS = "-Dspring.devtools.restart.enabled=false";

	@Test
	void processingOpensNoConnectionAndTheResultRuns(@TempDir Path directory) throws Exception {
		Path sources = directory.resolve("sources");
		Path resources = directory.resolve("resources");
		Path classes = directory.resolve("classes");
		String main = ShopApplication.class.getName();
		// H2 creates this file at the first connection.
		Path file = directory.resolve("shop.mv.db");
		String database = "--spring.datasource.url=jdbc:h2:file:" + directory.resolve("shop");

		try (Jvm processor = new Jvm(directory, classes, NO_DEVTOOLS,
				"org.springframework.boot.SpringApplicationAotProcessor", main, sources.toString(),
				resources.toString(), classes.toString(), "com.example", "shop", database)) {
			processor.awaitSuccess();
		}
		assertThat(file).doesNotExist();
		assertThat(filesIn(resources, ".json")).anySatisfy((hints) -> assertThat(Path.of(hints)).content()
			.contains("HibernateKeyGenerator", "HibernateColumnGenerator"));

		compile(sources, classes);
		try (Jvm shop = new Jvm(directory, classes, NO_DEVTOOLS, "-Dspring.aot.enabled=true", main, "--server.port=0",
				database)) {
			assertThat(shop.orderAfterStart(1)).isPositive();
			assertThat(shop.post("/referrals")).isEqualTo("true");
			assertThat(shop.output()).contains("Starting AOT-processed");
		}
		assertThat(file).exists();
	}

	private void compile(Path sources, Path classes) throws IOException {
		List<String> arguments = new ArrayList<>(List.of("-proc:none", "-parameters", "-d", classes.toString(), "-cp",
				classes + File.pathSeparator + Jvm.classPath()));
		arguments.addAll(filesIn(sources, ".java"));
		assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
			.isZero();
	}

	private List<String> filesIn(Path directory, String suffix) throws IOException {
		try (Stream<Path> files = Files.walk(directory)) {
			return files.map(Path::toString).filter((name) -> name.endsWith(suffix)).toList();
		}
	}

}
