package dev.firn.id.autoconfigure;

import java.util.List;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.firn.id.StaticState;
import dev.firn.id.autoconfigure.typed.OpenKeys;
import dev.firn.id.entity.PublicId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

class ArchitectureTests {

	private static final JavaClasses MAIN = new ClassFileImporter()
		.withImportOption(new ImportOption.DoNotIncludeTests())
		.withImportOption((location) -> !location.contains("-tests.jar"))
		.importPackages("dev.firn");

	/**
	 * Users' types, which share a package with entry points and may be used by all.
	 */
	private static final DescribedPredicate<JavaClass> USERS_TYPES = belongToAnyOf(Zones.class, FirnDataSource.class,
			LedgerSource.class, PublicId.class);

	@Test
	void noPackageIsInACycle() {
		slices().matching("dev.firn.(**)")
			.should()
			.beFreeOfCycles()
			.ignoreDependency(DescribedPredicate.alwaysTrue(), USERS_TYPES)
			// It names the serializers of a mapper that Firn never sees.
			.ignoreDependency(belongToAnyOf(PublicId.class), DescribedPredicate.alwaysTrue())
			.check(MAIN);
	}

	@ParameterizedTest
	@CsvSource({ "binding, ''", "database, ''", "layout, binding", "lifecycle, binding",
			"node, binding layout database lifecycle", "rows, ''", "block, binding database node rows",
			"postgres, binding database node", "health, binding layout node block postgres", "jpa, ''", "data, ''",
			"form, binding", "jackson2, form", "jackson3, form" })
	void eachPackageUsesOnlyThoseBelowIt(String name, String below) {
		String internal = "dev.firn.id.autoconfigure.internal.";
		String[] allowed = List.of((name + " " + below).split(" "))
			.stream()
			.map(internal::concat)
			.toArray(String[]::new);
		noClasses().that()
			.resideInAPackage(internal + name)
			.should()
			.dependOnClassesThat(resideInAPackage("dev.firn.id.autoconfigure..").and(resideOutsideOfPackages(allowed))
				.and(DescribedPredicate.not(USERS_TYPES)))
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
