package dev.firn.id.autoconfigure.mybatis;

import java.util.Optional;

import com.baomidou.mybatisplus.core.metadata.TableInfo;
import com.baomidou.mybatisplus.core.metadata.TableInfoHelper;
import dev.firn.id.entity.GeneratedAttribute;

/** What MyBatis-Plus knows about an entity. It is loaded only beside that library. */
final class PlusTables {

	private PlusTables() {
	}

	/** Is empty where MyBatis-Plus knows no key, and refuses what it leaves out. */
	static Optional<Boolean> isKey(Class<?> type, GeneratedAttribute attribute) {
		TableInfo table = TableInfoHelper.getTableInfo(type);
		if (table == null || table.getEntityType() != type) {
			return Optional.empty();
		}
		boolean key = attribute.name().equals(table.getKeyProperty());
		if (!key && table.getFieldList().stream().noneMatch((field) -> field.getProperty().equals(attribute.name()))) {
			throw attribute.refusal("is not mapped, so it would never be stored.",
					"Put the annotation on a column's field. To get only a string in JSON, use @SnowflakeRef.");
		}
		return table.havePK() ? Optional.of(key) : Optional.empty();
	}

}
