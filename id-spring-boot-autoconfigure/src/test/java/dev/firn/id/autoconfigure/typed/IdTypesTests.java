package dev.firn.id.autoconfigure.typed;

import com.example.typed.Shop;
import dev.firn.id.StartRefusedException;
import dev.firn.id.TypedId;
import dev.firn.id.entity.PublicId;
import dev.firn.id.entity.internal.IdType;
import dev.firn.id.entity.internal.IdTypes;
import dev.firn.id.form.PublicIds;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

class IdTypesTests {

	private static PublicIds noKey() {
		throw new AssertionError("Only a hidden id needs a key.");
	}

	@Test
	void findsTheTypesInTheApplicationsPackages() {
		new ApplicationContextRunner().withConfiguration(AutoConfigurations.of(FirnTypedIdAutoConfiguration.class))
			.withUserConfiguration(Shop.class)
			.run((context) -> assertThat(context.getBean(IdTypes.class).all()).<Class<?>>extracting(IdType::type)
				.containsExactlyInAnyOrder(Shop.CustomerId.class, Shop.EventId.class));
	}

	@Test
	void visibleFormIsThePrefixAndBase32() {
		IdType<?> type = IdType.of(Shop.EventId.class);
		assertThat(type.format(8388636672L, IdTypesTests::noKey)).isEqualTo("evt_0000007t00w00");
		assertThat(type.parse("evt_0000007T00W00", IdTypesTests::noKey)).isEqualTo(new Shop.EventId(8388636672L));
		assertThatIllegalArgumentException().isThrownBy(() -> type.parse("8388636672", IdTypesTests::noKey))
			.withMessageContaining("bare number");
	}

	@ParameterizedTest
	@CsvSource({ "Pair, has 2 fields, record Pair(long value)", "Small, takes one long, record Small(long value)",
			"Plain, no equals method, record Plain(long value)", "Untyped, is no TypedId, implements TypedId",
			"Shouting, is not valid, lower-case letters", "Twin, both have the prefix, a prefix of its own" })
	void typeThatCannotWorkIsRefusedWithTheRemedy(String name, String problem, String remedy) throws Exception {
		Class<?> type = Class.forName(getClass().getName() + "$" + name);
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(() -> new IdTypes(Shop.EventId.class, type))
			.satisfies((ex) -> assertThat(ex.problem()).contains(name, problem))
			.satisfies((ex) -> assertThat(ex.remedy()).contains(remedy));
	}

	record Pair(long value, String tenant) implements TypedId {
	}

	record Small(int number) implements TypedId {

		@Override
		public long value() {
			return this.number;
		}

	}

	static final class Plain implements TypedId {

		private final long value;

		Plain(long value) {
			this.value = value;
		}

		@Override
		public long value() {
			return this.value;
		}

	}

	@PublicId("un")
	record Untyped(long value) {
	}

	@PublicId("ORD")
	record Shouting(long value) implements TypedId {
	}

	@PublicId("evt")
	record Twin(long value) implements TypedId {
	}

}
