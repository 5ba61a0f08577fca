package dev.firn.id.autoconfigure;

import java.lang.annotation.Annotation;
import java.util.stream.Stream;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.firn.id.StaticState;
import dev.firn.id.autoconfigure.typed.OpenKeys;
import dev.firn.id.entity.Ids;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

class ArchitectureTests {

	private static final JavaClasses MAIN = new ClassFileImporter()
		.withImportOption(new ImportOption.DoNotIncludeTests())
		.withImportOption((location) -> !location.contains("-tests.jar"))
		.importPackages("dev.firn");

	private static final String STARTER = "dev.firn.id.autoconfigure";

	/** What users write. It names the code that serves it, and may be used by all. */
	private static final DescribedPredicate<JavaClass> USERS_TYPES = resideInAPackage("dev.firn.id.entity")
		.or(belongToAnyOf(Zones.class, FirnDataSource.class, LedgerSource.class));

	@Test
	void noPackageIsInACycle() {
		slices().matching("dev.firn.(**)")
			.should()
			.beFreeOfCycles()
			.ignoreDependency(DescribedPredicate.alwaysTrue(), USERS_TYPES)
			.check(MAIN);
	}

	/** The dot stands for the entry points, which a plug-in follows. */
	@ParameterizedTest
	@CsvSource({ "properties, ''", "database, ''", "lifecycle, properties", "typed, properties",
			"node, properties database lifecycle", "postgres, properties database node",
			"persistence, typed ledger.r2dbc", "counter, properties database node persistence",
			"series, properties database persistence", "json, properties typed",
			"actuator, properties typed node counter series .", "ledger, properties database node .",
			"mybatis, properties typed node persistence series .", "web, properties json.web ." })
	void eachFeatureUsesOnlyThoseBeforeIt(String name, String before) {
		String[] allowed = Stream.of((name + " " + before).split(" "))
			.map((other) -> other.equals(".") ? STARTER : STARTER + "." + other + "..")
			.toArray(String[]::new);
		noClasses().that()
			.resideInAPackage(STARTER + "." + name + "..")
			.should()
			.dependOnClassesThat(resideInAPackage(STARTER + "..").and(resideOutsideOfPackages(allowed))
				.and(DescribedPredicate.not(USERS_TYPES)))
			.check(MAIN);
	}

	@Test
	void theStarterHasNoInternalTree() {
		noClasses().should().resideInAnyPackage(STARTER + "..internal..", "dev.firn.id.entity.*..").check(MAIN);
	}

	@Test
	void entityHoldsOnlyWhatUsersWrite() {
		classes().that()
			.resideInAPackage("dev.firn.id.entity")
			.and(DescribedPredicate.not(belongToAnyOf(Ids.class)))
			.and()
			.doNotHaveSimpleName("package-info")
			.should()
			.beAssignableTo(Annotation.class)
			.check(MAIN);
	}

	@Test
	void noStaticStateCanChange() {
		// Boot 4's health classes are not on these tests' class path.
		JavaClasses loadable = MAIN
			.that(DescribedPredicate.describe("loadable", (type) -> !type.getName().contains("Boot4")));
		// The one exception: toString() has no other way to a key.
		StaticState.check(loadable.that(DescribedPredicate.not(belongToAnyOf(OpenKeys.class))));
	}

}
