package dev.firn.id.autoconfigure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

import org.springframework.util.ClassUtils;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

/**
 * Hibernate loads Firn's services in every application, whether it has typed ids or not.
 */
class HibernateServicesTests {

	/** Hibernate 8 moves the classes of these packages. */
	@Test
	void noServiceNeedsTheQueryTranslatorsClasses() throws IOException {
		List<Class<?>> services = new ArrayList<>();
		try (Stream<Path> files = Files.list(Path.of("src/main/resources/META-INF/services"))) {
			for (Path file : files.filter((name) -> name.getFileName().toString().startsWith("org.hibernate"))
				.toList()) {
				Files.readAllLines(file).forEach((name) -> services.add(ClassUtils.resolveClassName(name, null)));
			}
		}
		noClasses().should()
			.dependOnClassesThat()
			.resideInAnyPackage("org.hibernate.query.hql..", "org.hibernate.query.sqm..")
			.check(new ClassFileImporter().importClasses(services));
	}

}
