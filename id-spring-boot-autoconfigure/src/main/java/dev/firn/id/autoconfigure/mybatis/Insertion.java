package dev.firn.id.autoconfigure.mybatis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import dev.firn.id.autoconfigure.persistence.GeneratedAttribute;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.reflection.MetaObject;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.BeanFactory;

/**
 * The ids that one call of an insert statement is given. Each stays on its object only if
 * the statement stores it. That is judged for each call, since dynamic SQL varies.
 */
final class Insertion {

	private final List<Filled> unproven = new ArrayList<>();

	private final MappedStatement statement;

	private final @Nullable Object arguments;

	Insertion(MappedStatement statement, @Nullable Object arguments) {
		this.statement = statement;
		this.arguments = arguments;
	}

	void fill(Object entity, InsertAttribute slot, BeanFactory beans) {
		MetaObject properties = this.statement.getConfiguration().newMetaObject(entity);
		Object before = properties.getValue(slot.name());
		if (!GeneratedAttribute.isSet(before)) {
			Filled filled = new Filled(slot, properties, before, slot.attribute().next(() -> beans));
			filled.give();
			if (!slot.isAlwaysWritten()) {
				this.unproven.add(filled);
			}
		}
	}

	/** Takes the ids back on a refusal, or a second try would pass as preset. */
	void proveWritten() {
		if (this.unproven.isEmpty()) {
			return;
		}
		try {
			WrittenValues written = WrittenValues.of(this.statement, this.arguments);
			List<Filled> missing = missingFrom(written);
			missing.stream().filter((filled) -> !filled.slot().attribute().nonKey()).findFirst().ifPresent((key) -> {
				throw key.slot().notWrittenBy(this.statement);
			});
			leaveUnset(missing, written);
		}
		catch (RuntimeException ex) {
			this.unproven.forEach(Filled::takeBack);
			throw ex;
		}
	}

	/**
	 * Returns the ids that the statement does not store. A counter's number may by chance
	 * equal another value in the SQL, so the values that are there without the ids do not
	 * count, and each other counts for one id only.
	 */
	private List<Filled> missingFrom(WrittenValues written) {
		Map<String, Integer> explained = new HashMap<>();
		if (this.unproven.stream().anyMatch((filled) -> filled.slot().attribute().isCounted())) {
			WrittenValues anyway = without(this.unproven);
			if (anyway != null) {
				explained.putAll(anyway.texts());
			}
		}
		List<Filled> missing = new ArrayList<>();
		for (Filled filled : this.unproven) {
			if (explained.merge(WrittenValues.textOf(filled.id()), 1, Integer::sum) > written.count(filled.id())) {
				missing.add(filled);
			}
		}
		return missing;
	}

	/**
	 * A statement may leave out a column that is not the key. It may also store the id in
	 * another form, such as a label that a getter makes of it, and then the id stays.
	 */
	private void leaveUnset(List<Filled> missing, WrittenValues written) {
		if (!missing.isEmpty() && written.equals(without(missing))) {
			missing.stream()
				.filter((filled) -> !written.holdsWhole(filled.properties().getOriginalObject()))
				.forEach(Filled::takeBack);
		}
	}

	/** Returns null if the SQL cannot even be made without those ids. */
	private @Nullable WrittenValues without(List<Filled> ids) {
		ids.forEach(Filled::takeBack);
		try {
			return WrittenValues.of(this.statement, this.arguments);
		}
		catch (RuntimeException ex) {
			return null;
		}
		finally {
			ids.forEach(Filled::give);
		}
	}

	private record Filled(InsertAttribute slot, MetaObject properties, @Nullable Object before, Object id) {

		void give() {
			this.properties.setValue(this.slot.name(), this.id);
		}

		void takeBack() {
			this.properties.setValue(this.slot.name(), this.before);
		}

	}

}
