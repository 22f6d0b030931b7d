/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-lexicon.h"

#define MIN_STEM_CHARACTERS 3

/* English, then its spellings. A Cyrillic one of three letters or more is a stem in lower case. */
static const char *const entries[][2] = {
  { "product",
    "产品名称 產品名稱 商品名称 商品名稱 品名 商品名 製品名 产品 產品 商品 名称 名稱 品目 品項 제품명 상품명 품명 품목 наименован найменуван товар назва" },
  { "model", "型号 型號 型番 모델 модел" },
  { "details", "规格 規格 描述 说明 說明 仕様 규격 описан" },
  { "code", "编号 編號 番号 料號 번호 артикул код" },
  { "price", "价格 價格 価格 販売価格 售价 售價 가격 판매가 цен ціна стоимост" },
  { "unit price", "单价 單價 単価 단가" },
  { "msrp", "定価 定價 原价 原價 建议零售价 建議售價 정가 ррц" },
  { "total", "金额 金額 合计 合計 总价 總價 总计 總計 小计 小計 합계 금액 сумма сума итого всего" },
  { "qty", "数量 數量 수량 количеств кол-во кількіст" },
  { "supplier", "供应商 供應商 仕入先 販売店 공급자 공급업체 поставщик постачальник" },
  { "brand", "品牌 厂商 廠牌 廠商 メーカー 제조사 производител бренд" },
  { "category", "类别 類別 分类 分類 カテゴリ 분류 категори" },
  { "date", "日期 日付 発行日 見積日 날짜 일자 дата" },
  { "currency", "币种 幣別 通貨 통화 валют" },
  { "condition", "状态 狀態 状態 成色 상태 состояни" },
  { "lead time", "交期 货期 貨期 納期 납기" },
  { "valid until", "有效期至 有效期限 有效期 有効期限 유효기간 действител" },
  { "quotation", "报价单 報價單 御見積書 見積書 見積 견적서" },
  { "incl tax", "含税 含稅 税込" },
  { "excl tax", "未税 未稅 不含税 不含稅 未含税 未含稅 不包含税 不包含稅 非含税 税抜き 税抜 税別" },
  { "tax rate", "税率 稅率" },
  { "vat", "消費税 增值税 營業稅 부가세 ндс пдв" },
  { "incl", "포함 включ" },
  { "excl", "별도 미포함 불포함 不含 不包含 不包括 未含" },
  { "not", "не ません ではない 않 안됨 아님 아닙" },
  { "of", "учет учёт урахуван" },
  { "moq",
    "起订量 起訂量 最小起订量 最低訂購量 最小注文数 最低注文数 最小発注数 最小ロット 최소주문수량 최소수량" },
  { "min", "минимальн мінімальн" },
  { "insurance", "保险 保險 保険 보험 страхов" },
  { "with", "с з" },
  { "without", "без" },
  { "for", "для" },
  { "jpy", "円 日元 日圓" },
  { "yuan", "元" },
  { "cny", "人民币 人民幣" },
  { "twd", "新台幣 新臺幣 台幣" },
  { "hkd", "港币 港幣 港元" },
  { "usd", "美元 美金" },
  { "eur", "欧元 歐元" },
  { "krw", "원" },
  { "rub", "руб р" },
  { "uah", "грн" },
  { "bgn", "лв" },
  { "thousand", "万 萬 千 만 тыс тис" },
  { "gb", "гб" },
  { "pcs", "枚 张 張 片 個 个 台 개 шт" },
  { "gpu",
    "显卡 顯示卡 顯卡 繪圖卡 加速卡 グラフィックボード グラフィックスボード グラフィックカード グラフィックスカード ビデオカード グラボ 그래픽카드 видеокарт відеокарт" },
  { "edition", "搭載 版" },
  { "dualfan", "双风扇 雙風扇 三风扇 三風扇" },
  { "nvidia", "英伟达 輝達 엔비디아" },
  { "geforce", "지포스" },
  { "radeon", "라데온" },
  { "asus", "华硕 華碩" },
  { "msi", "微星" },
  { "gigabyte", "技嘉" },
  { "colorful", "七彩虹" },
  { "galax", "影驰 影馳 갤럭시" },
  { "zotac", "索泰" },
  { "sapphire", "蓝宝石 藍寶石 藍寶" },
  { "powercolor", "撼讯 撼訊" },
  { "asrock", "华擎 華擎" },
  { "leadtek", "丽台 麗臺 麗台" },
  { "inno", "映众 映眾" },
  { "maxsun", "铭瑄" },
  { "gainward", "耕升" },
  { "kuroutoshikou", "玄人志向" },
  { "emtek", "이엠텍" },
  { "holder", "支架 支撐架 ステー 지지대 держател" },
  { "block", "水冷头 水冷頭 水枕 ウォーターブロック водоблок" },
  { "cable", "电源线 電源線 延长线 延長線 转接线 轉接線 ケーブル 케이블 кабел" },
  { "psu", "电源 電源 파워" },
  { "laptop", "笔记本 游戏本 筆電 筆記型 ノート 노트북 ноутбук" },
  { "pc", "主机 主機 整机 整機 パソコン 본체 компьютер" },
  { "server", "服务器 伺服器 サーバ 서버 сервер" },
  { "workstation", "工作站 ワークステーション" },
  { "memory", "内存 显存 記憶體 メモリ 메모리 памят" },
  { "shipping", "运费 運費 送料 배송비 доставк" },
  { "used", "二手 中古 福利品 중고 б/у" },
  { "new", "全新 新品 새상품 новы нова" },
  { "defective", "故障 ジャンク 坏 壞 고장 неисправ" },
  { "gift", "贈 赠 プレゼント 증정 подар" },
  { "bundle", "套装 套裝 套餐 組合 セット 세트 комплект" },
  { "rental", "出租 租赁 租賃 レンタル 렌탈 аренд" },
};

static gboolean
is_foreign (const char *at)
{
  gunichar c = g_utf8_get_char (at);

  return c > 0x2ff && (g_unichar_isalpha (c) || g_unichar_ismark (c))
         && g_unichar_get_script (c) != G_UNICODE_SCRIPT_LATIN;
}

static gboolean
is_cyrillic (const char *at)
{
  return g_unichar_get_script (g_utf8_get_char (at)) == G_UNICODE_SCRIPT_CYRILLIC;
}

static const char *
skip_cyrillic (const char *at)
{
  while (is_cyrillic (at))
    at = g_utf8_next_char (at);
  return at;
}

/* The longest entry that starts at `*at`, which moves past it, or else past a letter or a word. */
static const char *
look_up (const char **at)
{
  const char *text = *at, *english = TPS_FOREIGN_WORD;
  gsize first = g_utf8_next_char (text) - text, longest = 0;
  char start[8] = "";

  memcpy (start, text, first);
  for (guint i = 0; i < G_N_ELEMENTS (entries); i++)
    for (const char *spelling = strstr (entries[i][1], start); spelling != NULL;
         spelling = strstr (spelling + first, start))
      {
        gsize length = strcspn (spelling, " ");

        if ((spelling == entries[i][1] || spelling[-1] == ' ') && length > longest
            && strncmp (spelling, text, length) == 0
            && (!is_cyrillic (text + length) || length >= first * MIN_STEM_CHARACTERS))
          {
            longest = length;
            english = entries[i][0];
          }
      }
  *at = text + MAX (longest, first);
  if (is_cyrillic (text))
    *at = skip_cyrillic (*at);
  return english;
}

char *
tps_lexicon_to_ascii (const char *text)
{
  g_autoptr (GString) plain = g_string_new (text);
  g_autofree char *composed = NULL;
  g_autofree char *lower = NULL;

  /* Transliteration would make words of these. */
  for (const char *const *sign = (const char *const[]){ "™", "®", "¥", "￥", "°", "º", NULL };
       *sign != NULL; sign++)
    g_string_replace (plain, *sign, " ", 0);
  composed = g_utf8_normalize (plain->str, -1, G_NORMALIZE_ALL_COMPOSE);
  lower = g_utf8_strdown (composed, -1);
  g_string_truncate (plain, 0);
  for (const char *at = lower; *at != '\0';)
    if (is_foreign (at))
      {
        const char *english = look_up (&at);

        if (!g_str_equal (english, TPS_FOREIGN_WORD)
            || !g_str_has_suffix (plain->str, " " TPS_FOREIGN_WORD " "))
          g_string_append_printf (plain, " %s ", english);
      }
    else
      {
        /* A Turkish dotless i has no plain form in GLib's table. */
        g_string_append_unichar (plain, g_str_has_prefix (at, "ı") ? 'i' : g_utf8_get_char (at));
        at = g_utf8_next_char (at);
      }
  return g_str_to_ascii (plain->str, "C");
}
