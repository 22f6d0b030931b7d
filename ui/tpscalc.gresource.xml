<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/example/TpsCalc">
    <file>style.css</file>
    <file>tps-cards-filters.ui</file>
    <file>tps-cards-view.ui</file>
    <file>tps-chart-view.ui</file>
    <file>tps-compare-tile.ui</file>
    <file>tps-compare-view.ui</file>
    <file>tps-context-row.ui</file>
    <file>tps-cost-dialog.ui</file>
    <file>tps-estimate-dialog.ui</file>
    <file>tps-form.ui</file>
    <file>tps-model-browser.ui</file>
    <file>tps-model-filters.ui</file>
    <file>tps-models-view.ui</file>
    <file>tps-page-view.ui</file>
    <file>tps-picker.ui</file>
    <file>tps-plan-dialog.ui</file>
    <file>tps-plan-form.ui</file>
    <file>tps-plan-row.ui</file>
    <file>tps-quote-dialog.ui</file>
    <file>tps-quote-row.ui</file>
    <file>tps-shortlist-item-menu.ui</file>
    <file>tps-shortlist-row.ui</file>
    <file>tps-shortlist-view.ui</file>
    <file>tps-sidebar.ui</file>
    <file>tps-tile.ui</file>
    <file>tps-value-chart-page.ui</file>
    <file>tps-window.ui</file>
    <file>tps-wish-sidebar.ui</file>
  </gresource>
  <gresource prefix="/org/example/TpsCalc/icons/scalable/actions">
    <file alias="tps-advice-symbolic.svg">icons/actions/tps-advice-symbolic.svg</file>
    <file alias="tps-card-symbolic.svg">icons/actions/tps-card-symbolic.svg</file>
    <file alias="tps-compare-symbolic.svg">icons/actions/tps-compare-symbolic.svg</file>
    <file alias="tps-filter-symbolic.svg">icons/actions/tps-filter-symbolic.svg</file>
    <file alias="tps-model-symbolic.svg">icons/actions/tps-model-symbolic.svg</file>
    <file alias="tps-scatter-symbolic.svg">icons/actions/tps-scatter-symbolic.svg</file>
    <file alias="tps-shortlist-symbolic.svg">icons/actions/tps-shortlist-symbolic.svg</file>
  </gresource>
  <gresource prefix="/org/example/TpsCalc/icons/scalable/apps">
    <file alias="org.example.TpsCalc.svg">icons/hicolor/scalable/apps/org.example.TpsCalc.svg</file>
    <file alias="org.example.TpsCalc-symbolic.svg">icons/hicolor/symbolic/apps/org.example.TpsCalc-symbolic.svg</file>
  </gresource>
</gresources>
