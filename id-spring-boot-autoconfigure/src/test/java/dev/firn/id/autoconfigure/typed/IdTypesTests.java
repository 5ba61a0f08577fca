package dev.firn.id.autoconfigure.typed;

import java.util.List;
import java.util.Optional;

import com.example.hidden.OrderId;
import com.example.typed.Shop;
import dev.firn.id.StartRefusedException;
import dev.firn.id.TypedId;
import dev.firn.id.entity.Ids;
import dev.firn.id.entity.PublicId;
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

	@Test
	void findsTheTypesInTheApplicationsPackages() {
		new ApplicationContextRunner().withConfiguration(AutoConfigurations.of(FirnTypedIdAutoConfiguration.class))
			.withUserConfiguration(Shop.class)
			.run((context) -> assertThat(context.getBean(IdTypes.class).all()).<Class<?>>extracting(IdType::type)
				.containsExactlyInAnyOrder(Shop.CustomerId.class, Shop.EventId.class));
	}

	@Test
	void visibleFormIsThePrefixAndBase32() {
		assertThat(Ids.text(new Shop.EventId(8388636672L))).isEqualTo("evt_0000007t00w00");
		assertThat(Ids.parse(Shop.EventId.class, "evt_0000007T00W00")).isEqualTo(new Shop.EventId(8388636672L));
		assertThatIllegalArgumentException().isThrownBy(() -> Ids.parse(Shop.EventId.class, "8388636672"))
			.withMessageContaining("bare number");
	}

	@ParameterizedTest
	@CsvSource({ "Pair, has 2 fields, record Pair(long value)", "Small, takes one long, record Small(long value)",
			"Plain, no equals method, record Plain(long value)", "Untyped, is no TypedId, implements TypedId",
			"Loud, shows its number, public String toString() { return Ids.text(this); }",
			"Hex, shows its number, override fun toString() = Ids.text(this)", "Choosy, shows its number, Ids.text",
			"Early, cannot be checked, Ids.text", "Mutable, is not final, record Mutable(long value)",
			"Shouting, is not valid, lower-case letters", "Twin, both have the prefix, a prefix of its own" })
	void typeThatCannotWorkIsRefusedWithTheRemedy(String name, String problem, String remedy) throws Exception {
		Class<?> type = Class.forName(getClass().getName() + "$" + name);
		assertThatExceptionOfType(StartRefusedException.class).isThrownBy(() -> new IdTypes(Shop.EventId.class, type))
			.satisfies((ex) -> assertThat(ex.problem()).contains(name, problem))
			.satisfies((ex) -> assertThat(ex.remedy()).contains(remedy));
	}

	@Test
	void aTypeThatShowsNoNumberIsAccepted() {
		assertThat(new IdTypes(Masked.class, OrderId.class).all()).allMatch(IdType::hidden);
	}

	@Test
	void whereTheTextIsNeededNothingElseWillDo() {
		ToStringCheck.requireText(IdType.of(OrderId.class), "It is needed.");
		for (Class<?> type : List.of(Masked.class, Shop.CustomerId.class, Shop.EventId.class)) {
			assertThatExceptionOfType(StartRefusedException.class)
				.isThrownBy(() -> ToStringCheck.requireText(IdType.of(type), "It is needed."))
				.withMessageContainingAll(type.getName(), "It is needed.", "Ids.text(this)");
		}
	}

	@PublicId("loud")
	record Loud(long value) implements TypedId {
	}

	@PublicId("hex")
	record Hex(long value) implements TypedId {

		@Override
		public String toString() {
			return Ids.text(this) + "@" + Long.toHexString(this.value);
		}

	}

	@PublicId("choosy")
	record Choosy(long value) implements TypedId {

		Choosy {
			if (value < 1000 || value > 100_000) {
				throw new IllegalArgumentException("Out of range.");
			}
		}

	}

	@PublicId("early")
	record Early(long value) implements TypedId {

		@Override
		public String toString() {
			return Optional.<PublicIds>empty().orElseThrow().encode("early", this.value);
		}

	}

	@PublicId("masked")
	record Masked(long value) implements TypedId {

		@Override
		public String toString() {
			return "an id";
		}

	}

	@PublicId("mutable")
	static final class Mutable implements TypedId {

		private long value;

		Mutable(long value) {
			this.value = value;
		}

		void setValue(long value) {
			this.value = value;
		}

		@Override
		public long value() {
			return this.value;
		}

		@Override
		public boolean equals(Object other) {
			return other instanceof Mutable id && id.value == this.value;
		}

		@Override
		public int hashCode() {
			return Long.hashCode(this.value);
		}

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

	@PublicId(value = "evt", hidden = false)
	record Twin(long value) implements TypedId {
	}

}
