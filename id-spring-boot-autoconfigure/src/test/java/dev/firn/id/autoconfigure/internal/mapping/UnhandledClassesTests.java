package dev.firn.id.autoconfigure.internal.mapping;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;

import dev.firn.id.autoconfigure.data.FirnDataJdbcAutoConfiguration;
import dev.firn.id.entity.BlockId;
import dev.firn.id.entity.SnowflakeId;
import dev.firn.id.entity.SnowflakeRef;
import dev.firn.id.entity.UuidV7Id;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.data.annotation.Id;
import org.springframework.data.jdbc.core.mapping.JdbcMappingContext;
import org.springframework.data.redis.core.RedisHash;
import org.springframework.data.relational.core.mapping.Table;

import static org.assertj.core.api.Assertions.assertThat;

@ExtendWith(OutputCaptureExtension.class)
class UnhandledClassesTests {

	@Test
	void everyAnnotatedClassIsNamedWhereThereIsNoIntegration(CapturedOutput output) {
		start(new AnnotationConfigApplicationContext());
		assertThat(warnedOf(output)).containsExactlyInAnyOrder("Dto.id", "Getter.id", "Composed.id", "Hash.id",
				"Base.id", "Templated.id");
		assertThat(output).contains("@BlockId on " + Getter.class.getName() + ".id", "use @SnowflakeRef");
	}

	@Test
	void classesThatAnIntegrationHandlesAreNot(CapturedOutput output) {
		var context = new AnnotationConfigApplicationContext();
		context.register(FirnDataJdbcAutoConfiguration.class);
		context.registerBean(JdbcMappingContext.class, () -> {
			JdbcMappingContext mappings = new JdbcMappingContext();
			mappings.getPersistentEntity(Row.class);
			return mappings;
		});
		context.registerBean(IdIntegration.class, () -> (type) -> type == Getter.class);
		start(context);
		assertThat(warnedOf(output)).containsExactlyInAnyOrder("Dto.id", "Composed.id", "Hash.id");
	}

	private void start(AnnotationConfigApplicationContext context) {
		try (context) {
			AutoConfigurationPackages.register(context, getClass().getPackageName());
			context.register(MappingAutoConfiguration.class);
			context.refresh();
		}
	}

	private List<String> warnedOf(CapturedOutput output) {
		return Pattern.compile("\\$(\\S+) generates nothing")
			.matcher(output)
			.results()
			.map((match) -> match.group(1))
			.toList();
	}

	record Dto(@SnowflakeId Long id) {
	}

	record Reference(@SnowflakeRef Long id) {
	}

	interface Getter {

		@BlockId("getters")
		Long getId();

	}

	@UuidV7Id
	@Retention(RetentionPolicy.RUNTIME)
	@interface TeamId {

	}

	record Composed(@TeamId UUID id) {
	}

	@RedisHash
	record Hash(@Id @SnowflakeId Long id) {
	}

	record Templated(@Id @SnowflakeId Long id) {
	}

	static class Base {

		@SnowflakeId(nonKey = true)
		Long id;

	}

	@Table
	static class Row extends Base {

		@Id
		Long key;

	}

}
