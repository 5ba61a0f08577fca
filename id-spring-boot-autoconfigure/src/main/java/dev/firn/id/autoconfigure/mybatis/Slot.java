package dev.firn.id.autoconfigure.mybatis;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

import dev.firn.id.TypedId;
import dev.firn.id.entity.GeneratedAttribute;
import org.apache.ibatis.executor.keygen.NoKeyGenerator;
import org.apache.ibatis.executor.keygen.SelectKeyGenerator;
import org.apache.ibatis.mapping.BoundSql;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.mapping.ParameterMapping;
import org.apache.ibatis.reflection.Reflector;
import org.apache.ibatis.session.Configuration;

import org.springframework.util.ClassUtils;

/** An annotated attribute that one insert statement can fill. */
final class Slot {

	private static final boolean PLUS = ClassUtils.isPresent("com.baomidou.mybatisplus.core.MybatisConfiguration",
			Slot.class.getClassLoader());

	private final GeneratedAttribute attribute;

	private final String name;

	private volatile boolean needsProof;

	private Slot(GeneratedAttribute attribute) {
		this.attribute = attribute;
		this.name = attribute.name();
		this.needsProof = !attribute.nonKey();
	}

	/** Returns the slots of a class, and refuses its mapping mistakes. */
	static List<Slot> in(Class<?> type, MappedStatement statement) {
		List<GeneratedAttribute> attributes = GeneratedAttribute.in(type);
		for (GeneratedAttribute attribute : attributes) {
			Optional<Boolean> keyOfTable = PLUS ? PlusTables.isKey(type, attribute) : Optional.empty();
			attribute.check(keyOfTable.orElseGet(() -> looksLikeKey(attribute, attributes)));
			Reflector reflector = statement.getConfiguration().getReflectorFactory().findForClass(type);
			if (!reflector.hasSetter(attribute.name())) {
				throw attribute.refusal("cannot be set, so " + statement.getId() + " could not hand its id back.",
						"Use a class with a field for it. Or keep a record with @SnowflakeRef, and pass it an id.");
			}
			if (keysFromDatabase(statement).anyMatch((path) -> ("." + path).endsWith("." + attribute.name()))) {
				throw attribute.refusal("would be overwritten by the key that " + statement.getId() + " reads back.",
						"Remove useGeneratedKeys or selectKey. In MyBatis-Plus, remove @KeySequence, "
								+ "and use @TableId(type = IdType.INPUT) in place of AUTO.");
			}
		}
		return attributes.stream().map(Slot::new).toList();
	}

	/** MyBatis marks no key, but what stands beside a generated "id" is none. */
	private static boolean looksLikeKey(GeneratedAttribute attribute, List<GeneratedAttribute> all) {
		return !attribute.nonKey() && (attribute.name().equals("id")
				|| all.stream().noneMatch((other) -> other.name().equals("id") && !other.nonKey()));
	}

	private static Stream<String> keysFromDatabase(MappedStatement statement) {
		if (statement.getKeyGenerator() instanceof NoKeyGenerator) {
			return Stream.empty();
		}
		Configuration configuration = statement.getConfiguration();
		String selectKey = statement.getId() + SelectKeyGenerator.SELECT_KEY_SUFFIX;
		MappedStatement source = configuration.hasStatement(selectKey, false)
				? configuration.getMappedStatement(selectKey, false) : statement;
		return Stream.ofNullable(source.getKeyProperties()).flatMap(Stream::of).map(String::strip);
	}

	GeneratedAttribute attribute() {
		return this.attribute;
	}

	String name() {
		return this.name;
	}

	/** Tells whether this is a key that the statement has not been seen to write. */
	boolean needsProof() {
		return this.needsProof;
	}

	/**
	 * A statement from the days of an identity column leaves the key out. The row would
	 * get the database's key, and the object another.
	 */
	void proveWritten(MappedStatement statement, BoundSql sql, Object id) {
		if (sql.getParameterMappings()
			.stream()
			.map(ParameterMapping::getProperty)
			.anyMatch((path) -> ("." + path + ".").contains("." + this.name + "."))) {
			this.needsProof = false;
		}
		// ${id} leaves only digits, which could be there by chance, and so prove nothing.
		else if (!sql.getSql().contains(String.valueOf((id instanceof TypedId typed) ? typed.value() : id))) {
			throw this.attribute.refusal(
					"is not written by " + statement.getId() + ", so the row would have another key.",
					"Add its column to the statement, with the value #{" + this.name + "}.");
		}
	}

}
